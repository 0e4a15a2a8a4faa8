// The plot as three layers, so that new colours leave the edges alone, and flow and pointing leave the nodes alone.

import { lastResultOf } from "../dom.js";
import { drawEdges } from "./edges.js";
import { drawItems } from "./items.js";
import { Layer } from "./layer.js";
import { looksOf } from "./looks.js";
import { drawMarks } from "./marks.js";
import { Projection } from "./projection.js";
import { drawStreams } from "./streams.js";

const [MANY_LINES, MANY_NODES] = [2000, 10000]; // too many to draw anew for each frame of a pan

export class Drawing {
  density = null; // pixels of a canvas for each of the page, where it is not the screen's
  #looksOf = lastResultOf(looksOf);
  #projectionOf = lastResultOf((sketch, places, edgesAsNodes) => new Projection(sketch, places, this.camera, edgesAsNodes));

  constructor(camera) {
    this.camera = camera;
    this.layers = ["dv-edges", "dv-nodes", "dv-marks"].map((name) => new Layer(name, camera));
    this.canvases = this.layers.map((layer) => layer.canvas);
  }

  // `places` are the sketch's own unless the nodes are arranged otherwise. `streams` is [flow, hop, share] or null.
  draw({ sketch, places, edgesAsNodes, theme, paint, position, isFocused, lines, streams, marks }) {
    const { x, y, scale, width, height } = this.camera;
    const projection = (this.projection = this.#projectionOf(sketch, places, edgesAsNodes, x, y, scale, width, height));
    const looks = this.#looksOf(paint, position, theme, isFocused);
    const density = this.density ?? devicePixelRatio;
    const [edges, items, top] = this.layers;
    const isLinked = places === sketch.places;

    edges.canvas.style.opacity = !isLinked ? 0 : isFocused ? 0.15 : 1;
    if (isLinked) edges.show([places, theme], (context) => drawEdges(context, projection, theme), { density, isSlow: sketch.edgeCount > MANY_LINES });
    const isSlow = looks.length - sketch.count + lines.length / 2 > MANY_LINES || projection.visible.length > MANY_NODES;
    items.show([places, looks, lines, edgesAsNodes], (context) => drawItems(context, projection, theme, looks, lines), { density, isSlow });
    const drawTop = (context) => {
      if (streams) drawStreams(context, projection, ...streams);
      drawMarks(context, projection, theme, { ...marks, looks });
    };
    top.show([streams, marks], drawTop, { density });
  }
}
