// The graph plot: it ties together the sketch, the camera, the drawing and the controls. See ui/plot/graph_view.py.

import { Drawing } from "../canvas/drawing.js";
import { mountable } from "../channel.js";
import { element, setText } from "../dom.js";
import { pointing } from "../pointing.js";
import { themeOf } from "../theme.js";
import { hops } from "../time/hops.js";
import { Player } from "../time/player.js";
import { playhead } from "../time/playhead.js";
import { Arrangement } from "./arrangement.js";
import { Camera } from "./camera.js";
import { Controls } from "./controls.js";
import { listen } from "./gestures.js";
import { legend, valueOf } from "./legend.js";
import { Selection } from "./selection.js";
import { Sketch } from "./sketch.js";
import { savePicture } from "./snapshot.js";
import { Tip } from "./tip.js";
import { Tools } from "./tools.js";

class GraphView {
  camera = new Camera();
  drawing = new Drawing(this.camera);
  arrangement = new Arrangement(() => this.redraw());
  selection = new Selection(this);
  tip = new Tip(this);
  closing = new AbortController();

  constructor(parent, channel) {
    this.channel = channel;
    this.tools = new Tools(this);
    this.controls = new Controls(this);
    this.player = new Player((film) => {
      if (film.report_end && this.reported !== film.id) this.channel.send("replayed");
      this.reported = film.id;
    });
    this.note = element("div", { className: "dv-note" });
    this.caption = element("div", { className: "dv-hint" });
    this.legend = element("div", { className: "dv-legend" });
    this.stage = element("div", { className: "dv-stage", tabIndex: 0, role: "group" }, ...this.drawing.canvases);
    this.stage.append(this.tools.root, this.controls.switches, this.controls.buttons, this.note, this.tip.root);
    const bar = element("div", { className: "dv-bar" }, this.player.root, this.tools.hint, this.caption);
    this.root = element("div", { className: "dv-graph" }, this.stage, bar, this.legend);
    parent.append(this.root);

    listen(this);
    const { signal } = this.closing;
    for (const leader of [playhead, pointing]) leader.addEventListener("move", () => this.redraw(), { signal });
    hops.addEventListener("move", () => this.data?.flow && this.draw(), { signal });
    document.addEventListener("dv-save-picture", () => this.save(), { signal });
    this.resizing = new ResizeObserver(([{ contentRect }]) => this.#resize(contentRect));
    this.resizing.observe(this.stage);
    // Lets a browser test find a node on the canvas.
    this.root.locate = (id) => this.drawing.projection.point(this.sketch.ids.indexOf(id));
  }

  close() {
    this.closing.abort();
    this.resizing.disconnect();
    this.player.load(null);
  }

  save() {
    savePicture(this);
  }

  #resize({ width, height }) {
    Object.assign(this.camera, { width, height });
    if (!this.sketch || !width) return;
    if (!this.camera.touched) {
      this.camera.fit(this.sketch);
      this.camera.focus(this.sketch, this.data.focus);
    }
    this.redraw();
  }

  update(data) {
    const { camera, channel, data: before } = this;
    const isNewSketch = data.geometry !== before?.geometry || (this.isPreviewed && data.confirmed !== before.confirmed);
    Object.assign(this, { data, theme: themeOf(this.root) });
    if (isNewSketch) {
      this.sketch = new Sketch(data.geometry, channel.pending);
      this.isPreviewed = channel.pending.length > 0;
    }
    if (data.framing !== before?.framing) this.selection.edge = this.tools.brush = undefined;
    if (data.framing !== before?.framing && !data.geometry.x.length) this.tools.name = "Draw";
    if (data.framing !== before?.framing || !data.seen !== !before.seen) camera.fit(this.sketch);
    if (data.framing !== before?.framing || String(data.focus) !== String(before.focus)) camera.focus(this.sketch, data.focus);
    if (!data.editing) this.selection.edge = null;
    if (!channel.pending.length) this.selection.clicked = undefined;
    if (data.paint.scale) data.paint.numbers = data.numbers;
    setText(this.note, data.note);
    this.arrangement.update(data.seen, data.geometry);
    this.player.load(data.film);
    this.controls.refresh();
    this.refresh();
    this.draw();
  }

  get paint() {
    return this.data.editing && this.tools.name === "Paint" ? this.data.labels : this.data.paint;
  }

  // The frame of the paint that is shown.
  get position() {
    return this.data.flow ? hops.position : playhead.position;
  }

  get picksEdges() {
    return this.data.editing || this.sketch.geometry.ids.length > this.sketch.count;
  }

  refresh() {
    const { paint, theme } = this;
    this.tools.refresh();
    if (paint !== this.legend.paint || theme !== this.legend.theme) Object.assign(this.legend, { paint, theme }).replaceChildren(...legend(paint, theme));
    this.redraw();
  }

  redraw() {
    this.request ??= requestAnimationFrame(() => this.draw());
  }

  draw() {
    cancelAnimationFrame(this.request);
    this.request = null;
    if (!this.sketch || !this.camera.width) return;
    const { data, sketch, theme, paint, position } = this;
    const isMarked = !data.flow || hops.isSettled();
    const marks = {
      selected: this.selection.thing,
      pointed: this.tip.point ? [] : sketch.thingsWith(pointing.ids),
      litEdges: isMarked ? data.lit_edges : [],
      tags: isMarked ? data.tags : [],
      valueOf: (item) => valueOf(paint, position, item),
      trail: this.trail,
    };
    // At rest the streams are those that led to the hop shown, unless an open cell has its own edges to light.
    const { hop, share } = hops.flow ?? { hop: position - 1, share: null };
    const caption = data.flow?.captions[hop + 1];
    const streams = caption && hop >= 0 && (hops.flow || !marks.tags.length) ? [data.flow, hop, share] : null;
    const places = this.arrangement.placesOf(sketch, position, this.camera);
    const { edgesAsNodes } = this.controls;
    this.drawing.draw({ sketch, places, edgesAsNodes, theme, paint, position, isFocused: data.is_focused, lines: data.lines, streams, marks });
    this.caption.hidden = !data.flow;
    setText(this.caption, streams || hop < 0 ? (caption ?? "") : "");
    if (this.tip.point) this.tip.show(this.tip.point);
    const shows = data.description + (data.flow ? `, hop ${Math.round(position)} of ${hops.count}` : "");
    if (shows !== this.stage.ariaLabel) this.root.dataset.shows = this.stage.ariaLabel = shows;
  }

  act(type, details = {}) {
    this.channel.send(type, details);
    this.sketch.preview({ type, ...details });
    if (type === "add") this.selection.clicked = details.id;
    this.camera.touched = this.isPreviewed = true;
    this.draw(); // a gesture that follows at once must find the new node, so this cannot wait for the next frame
  }
}

export default mountable(GraphView);
