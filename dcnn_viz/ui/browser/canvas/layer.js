// One canvas of the plot, which is drawn again only when what it shows has changed.

import { element, isSame } from "../dom.js";

const REST = 160; // milliseconds

export class Layer {
  constructor(className, camera) {
    this.canvas = element("canvas", { className });
    this.camera = camera;
  }

  // `content` lists all that `draw` depends on besides the camera. While the camera moves, a slow layer only slides
  // its last picture along, and is drawn again once the camera rests.
  show(content, draw, { density, isSlow = false }) {
    const { x, y, scale, width, height } = this.camera;
    const [shown, view] = [[...content, width, height, density], [x, y, scale]];
    if (isSame(shown, this.shown) && isSame(view, this.view)) return;
    const paint = () => {
      this.drawnView = view;
      this.canvas.style.transform = "";
      draw(this.#cleared(width, height, density));
    };
    clearTimeout(this.timer);
    if (isSlow && isSame(shown, this.shown)) {
      const [drawnX, drawnY, drawnScale] = this.drawnView;
      this.canvas.style.transform = `translate(${(drawnX - x) * scale}px, ${(drawnY - y) * scale}px) scale(${scale / drawnScale})`;
      this.timer = setTimeout(paint, REST);
    } else paint();
    Object.assign(this, { shown, view });
  }

  #cleared(across, down, density) {
    const [width, height] = [across, down].map((side) => Math.max(Math.round(side * density), 1));
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    const context = this.canvas.getContext("2d");
    context.reset();
    context.scale(density, density);
    return context;
  }
}
