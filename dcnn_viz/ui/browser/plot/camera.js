// Pan and zoom: the map between layout units and pixels.

import { clamp } from "../dom.js";

const LARGEST_FIT = 190; // pixels for one unit, so that two nodes do not fill the screen
const CLEAR_OF_BUTTONS = 60; // pixels from the top to the centre of a large node

export class Camera {
  x = 0;
  y = 0;
  scale = 100;
  fitted = 100;
  width = 0;
  height = 0;

  toScreen(x, y) {
    return [(x - this.x) * this.scale + this.width / 2, (y - this.y) * this.scale + this.height / 2];
  }

  toLayout(left, top) {
    return [(left - this.width / 2) / this.scale + this.x, (top - this.height / 2) / this.scale + this.y];
  }

  // The view that holds the given nodes of a sketch.
  around(sketch, nodes) {
    if (!nodes.length) return { x: 0, y: 0, scale: 100 };
    const span = (values) => nodes.reduce(([low, high], i) => [Math.min(low, values[i]), Math.max(high, values[i])], [Infinity, -Infinity]);
    const [[left, right], [top, bottom]] = [span(sketch.x), span(sketch.y)];
    const margin = sketch.x.length > 200 ? 50 : Math.min(120, this.height / 3);
    const lowered = sketch.x.length > 200 ? 0 : CLEAR_OF_BUTTONS - margin / 2;
    const scale = clamp(Math.min((this.width - margin) / (right - left), (this.height - margin - lowered) / (bottom - top)), 1e-6, LARGEST_FIT);
    return { x: (left + right) / 2, y: (top + bottom - lowered / scale) / 2, scale };
  }

  fit(sketch) {
    this.home = this.around(sketch, [...sketch.x.keys()]);
    Object.assign(this, this.home, { fitted: this.home.scale, touched: false, beforeFocus: null });
  }

  // Zooms to the items that an explanation names, and back out when there are none.
  focus(sketch, items) {
    const nodes = items.flatMap((item) => (item < sketch.count ? [item] : sketch.endsOf(item - sketch.count)));
    if (!nodes.length) return Object.assign(this, this.beforeFocus, { beforeFocus: null });
    this.beforeFocus ??= { x: this.x, y: this.y, scale: this.scale };
    const view = this.around(sketch, nodes);
    Object.assign(this, view, { scale: Math.max(this.fitted, Math.min(view.scale * 0.9, 60)) });
  }

  pan(right, down) {
    this.x -= right / this.scale;
    this.y -= down / this.scale;
    this.touched = true;
  }

  zoom(factor, left = this.width / 2, top = this.height / 2) {
    const [x, y] = this.toLayout(left, top);
    this.scale = clamp(this.scale * factor, this.fitted / 5, Math.max(this.fitted * 8, 300));
    const [nowLeft, nowTop] = this.toScreen(x, y);
    this.pan(left - nowLeft, top - nowTop);
  }
}
