// Where a sketch's nodes and edges are on the screen, and which of them is under a point.

import { clamp } from "../dom.js";

const EDGE_ROOM = 25; // pixels outside the plot in which a node still shows

// The point at `share` of a curve [start, control, end]. With two shares, the control point of the part between them.
export function along([from, via, to], share, other = share) {
  const [first, last] = [(1 - share) * (1 - other), share * other];
  return [0, 1].map((axis) => first * from[axis] + (1 - first - last) * via[axis] + last * to[axis]);
}

export function bowed(from, to, bend) {
  return [from, [(from[0] + to[0]) / 2 - 0.3 * bend * (to[1] - from[1]), (from[1] + to[1]) / 2 + 0.3 * bend * (to[0] - from[0])], to];
}

export class Projection {
  // `places` is {x, y} in layout units. With `edgesAsNodes`, each edge also stands as a node beside its line.
  constructor(sketch, places, camera, edgesAsNodes) {
    const { scale, fitted, width, height } = camera;
    const count = places.x.length;
    Object.assign(this, { sketch, scale, width, height, edgesAsNodes, left: new Float32Array(count), top: new Float32Array(count), visible: [] });
    const [left, top] = camera.toScreen(0, 0);
    for (let node = 0; node < count; node++) {
      this.left[node] = left + scale * places.x[node];
      this.top[node] = top + scale * places.y[node];
      if (this.shows(this.left[node], this.top[node])) this.visible.push(node);
    }
    const spacing = Math.min(width, height) / Math.sqrt(count);
    const atFit = clamp(spacing / 8, clamp(spacing / 3.5, 0.8, 1.9), clamp(fitted / 3.2, 9, 19));
    this.radius = clamp(atFit * (scale / fitted) ** 0.6, 0.8, 22);
  }

  shows(x, y) {
    return x > -EDGE_ROOM && y > -EDGE_ROOM && x < this.width + EDGE_ROOM && y < this.height + EDGE_ROOM;
  }

  point(node) {
    return [this.left[node], this.top[node]];
  }

  // An edge's start, control point and end.
  curve(edge) {
    const [source, target] = this.sketch.endsOf(edge);
    const from = this.point(source);
    if (source === target) return [from, [from[0], from[1] - 5 * this.radius], from];
    return bowed(from, this.point(target), this.sketch.bendOf(edge));
  }

  pointOf({ node, edge }) {
    if (edge === undefined) return this.point(node);
    const curve = this.curve(edge);
    const [[x, y], [from, , to]] = [along(curve, 0.5), curve];
    return this.edgesAsNodes ? [x - 0.16 * (to[1] - from[1]), y + 0.16 * (to[0] - from[0])] : [x, y];
  }

  radiusOf({ edge }) {
    return this.radius * (edge === undefined ? 1 : this.edgesAsNodes ? 0.6 : 0.5);
  }

  // The node under a point, or else the edge if edges may be picked, or null.
  pick([x, y], edgesToo, slack = 5) {
    const distance = (left, top) => Math.sqrt((left - x) ** 2 + (top - y) ** 2);
    let [best, least] = [null, this.radius + slack];
    for (const node of this.visible) {
      const gap = distance(this.left[node], this.top[node]);
      if (gap < least) [best, least] = [{ node }, gap];
    }
    if (best || !edgesToo) return best;
    least = slack + 2;
    for (let edge = 0; edge < this.sketch.edgeCount; edge++) {
      const curve = this.curve(edge);
      const [from, , to] = curve;
      const [right, down] = [to[0] - from[0], to[1] - from[1]];
      const share = from === to ? 0.5 : clamp(((x - from[0]) * right + (y - from[1]) * down) / (right ** 2 + down ** 2), 0, 1);
      const gap = Math.min(distance(...along(curve, share)), this.edgesAsNodes ? distance(...this.pointOf({ edge })) - this.radius / 3 : least);
      if (gap < least) [best, least] = [{ edge }, gap];
    }
    return best;
  }
}
