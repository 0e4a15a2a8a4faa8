// Draws a sketch on two canvases, so that a change of colours leaves the plain edges alone.

import { brief, clamp, element } from "../dom.js";
import { css, isLight, rgb } from "../theme.js";

const NAMES_UP_TO = 64;
const VALUES_UP_TO = 20;
const STROKE_BATCH = 40; // one long path is slow to rasterize, and one stroke for each edge is slow to issue

function outline(context, shape, x, y, radius) {
  context.beginPath();
  if (shape === "square") context.rect(x - 0.88 * radius, y - 0.88 * radius, 1.76 * radius, 1.76 * radius);
  else if (shape === "circle") context.arc(x, y, radius, 0, 2 * Math.PI);
  else [[0, -1], [1, 0], [0, 1], [-1, 0], [0, -1]].forEach(([dx, dy]) => context.lineTo(x + 1.25 * radius * dx, y + 1.25 * radius * dy));
}

function stroke(context, colour, width) {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke();
}

export class Drawing {
  back = element("canvas");
  front = element("canvas", { className: "dv-nodes" });

  constructor(camera) {
    this.camera = camera;
  }

  #clear(canvas) {
    const density = this.density ?? devicePixelRatio;
    const [width, height] = [this.camera.width, this.camera.height].map((side) => Math.round(side * density));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d");
    context.reset();
    context.scale(density, density);
    return context;
  }

  // Projects the sketch, and draws what changes only with it or with the camera.
  place(sketch, theme) {
    const { camera } = this;
    Object.assign(this, { sketch, theme, points: sketch.x.map((x, node) => camera.toScreen(x, sketch.y[node])) });
    const room = Math.min(camera.width, camera.height) / 560;
    const atFit = clamp((70 * room) / Math.sqrt(sketch.x.length), 1.9, clamp(camera.fitted / 3.2, 9, 19));
    this.radius = clamp(atFit * (camera.scale / camera.fitted) ** 0.6, 1.3, 22);
    const context = this.#clear(this.back);
    const { widths, directed } = sketch.geometry;
    const colour = css(rgb(theme.text), clamp(7 / Math.sqrt(sketch.edgeCount) + (this.radius - 2) / (sketch.edgeCount > 4 * sketch.x.length ? 400 : 100), 0.03, 0.38));
    const thin = clamp(this.radius / 9, 0.6, 1.7);
    context.fillStyle = colour;
    for (let edge = 0; edge < sketch.edgeCount; edge++) {
      this.#trace(context, edge);
      if (widths || edge % STROKE_BATCH === 0 || edge === sketch.edgeCount - 1) {
        stroke(context, colour, thin * (widths?.[edge] ?? 1));
        context.beginPath();
      }
    }
    if (directed) for (let edge = 0; edge < sketch.edgeCount; edge++) this.#arrow(context, edge);
  }

  // An edge's start, control point and end on screen.
  curve(edge) {
    const [from, to] = this.sketch.endsOf(edge).map((node) => this.points[node]);
    if (from === to) return [from, [from[0], from[1] - 5 * this.radius], to];
    const bend = 0.3 * (this.sketch.geometry.bends[edge] ?? 0);
    return [from, [(from[0] + to[0]) / 2 - bend * (to[1] - from[1]), (from[1] + to[1]) / 2 + bend * (to[0] - from[0])], to];
  }

  along(edge, share) {
    const [from, via, to] = this.curve(edge);
    return [0, 1].map((axis) => (1 - share) ** 2 * from[axis] + 2 * share * (1 - share) * via[axis] + share ** 2 * to[axis]);
  }

  pointOf({ node, edge }) {
    return edge === undefined ? this.points[node] : this.along(edge, 0.5);
  }

  #trace(context, edge) {
    const [from, via, to] = this.curve(edge);
    context.moveTo(...from);
    if (from === to) context.bezierCurveTo(via[0] - 3 * this.radius, via[1] + this.radius, via[0] + 3 * this.radius, via[1] + this.radius, ...to);
    else if (this.sketch.geometry.bends[edge]) context.quadraticCurveTo(...via, ...to);
    else context.lineTo(...to);
  }

  #arrow(context, edge) {
    const [from, via, to] = this.curve(edge);
    if (from === to) return;
    const angle = Math.atan2(to[1] - via[1], to[0] - via[0]);
    const back = (origin, distance, turn) => [origin[0] - distance * Math.cos(angle + turn), origin[1] - distance * Math.sin(angle + turn)];
    const tip = back(to, this.radius + 1, 0);
    const length = clamp(this.radius, 4, 12) * Math.max(1, 0.6 * (this.sketch.geometry.widths?.[edge] ?? 1));
    context.beginPath();
    [tip, back(tip, length, 0.4), back(tip, length, -0.4)].forEach((corner) => context.lineTo(...corner));
    context.fill();
  }

  #line(context, edge, colour, width) {
    context.beginPath();
    this.#trace(context, edge);
    stroke(context, colour, width);
  }

  #isVisible([x, y]) {
    return x > -25 && y > -25 && x < this.camera.width + 25 && y < this.camera.height + 25;
  }

  #mark(context, [x, y], look, radius, hasName) {
    outline(context, look.shape, x, y, radius);
    context.fillStyle = css(look.colour);
    context.fill();
    // At a few pixels a square looks like a disc, so there it is the rim that tells a training node.
    if (radius > 3.5) stroke(context, css(rgb(this.theme.text), 0.4), 1);
    else if (look.shape === "square") stroke(context, css(rgb(this.theme.text), 0.6), 0.6);
    if (!look.wrong) return;
    // The cross moves to the corner where a name fills the node.
    const [shift, arm] = hasName ? [0.85 * radius, 0.32 * radius] : [0, Math.max(0.62 * radius, 2)];
    context.beginPath();
    for (const side of [-1, 1]) {
      context.moveTo(x + shift - arm, y - shift - side * arm);
      context.lineTo(x + shift + arm, y - shift + side * arm);
    }
    if (hasName) stroke(context, this.theme.background, 5);
    stroke(context, this.theme.text, clamp(radius / 5, 0.8, 2.4));
  }

  #text(context, text, x, y, colour, weight = 400) {
    context.font = `${weight} 12px ${this.theme.font}`;
    const shown = text.length > 24 ? `${text.slice(0, 23)}…` : text;
    const half = context.measureText(shown).width / 2;
    const left = clamp(x, half + 2, this.camera.width - half - 2);
    // Text that would cover earlier text is left to the hover.
    if (this.written.some((other) => Math.abs(other.left - left) < other.half + half && Math.abs(other.y - y) < 12)) return;
    this.written.push({ left, y, half });
    Object.assign(context, { strokeStyle: this.theme.background, lineWidth: 3.5, lineJoin: "round", fillStyle: colour });
    context.strokeText(shown, left, y);
    context.fillText(shown, left, y);
  }

  // `marks` holds the selected thing, lit edges and items, and the trail of a gesture under way.
  colour(lookOf, { selected, litEdges, tags, trail }) {
    const { sketch, theme, radius, points } = this;
    const context = this.#clear(this.front);
    Object.assign(context, { textAlign: "center", textBaseline: "middle", lineCap: "round" });
    this.written = [];
    const { edges_as_nodes: edgesAsNodes, ids } = sketch.geometry;
    const radiusOf = (thing) => (thing.edge === undefined ? radius : radius * (edgesAsNodes ? 0.6 : 0.5));

    for (const edge of litEdges) this.#line(context, edge, theme.accent, clamp(radius / 4, 1.5, 3.5));
    if (selected?.edge !== undefined) this.#line(context, selected.edge, theme.text, clamp(radius / 2, 3, 7));
    const edgeLooks = Array.from({ length: ids.length - sketch.count }, (_, edge) => lookOf(sketch.count + edge));
    edgeLooks.forEach((look, edge) => {
      if (!look.blank && !edgesAsNodes) this.#line(context, edge, css(look.colour), clamp(radius / 3.2, 1, 5));
    });
    if (edgesAsNodes) this.#ties(context, edgeLooks.length);
    edgeLooks.forEach((look, edge) => {
      const isMarked = edgesAsNodes || (!look.blank && (look.wrong || radius > 6));
      if (isMarked) this.#mark(context, this.#edgePoint(edge), look, radiusOf({ edge }));
    });

    const visible = [...points.keys()].filter((node) => this.#isVisible(points[node]));
    const named = visible.length <= NAMES_UP_TO;
    const nodes = visible.map((node) => {
      const look = lookOf(sketch.itemOf({ node }));
      const name = sketch.nameOf({ node });
      return { node, look, name, inside: named && name.length * 3.7 < Math.min(radius, 15) };
    });
    for (const blank of [true, false]) {
      for (const { node, look, inside } of nodes) {
        if (!!look.blank === blank) this.#mark(context, points[node], look, radius * (named ? 1 : look.size * (look.value ? 1.2 : 1)), inside);
      }
    }

    const ring = (thing, colour, gap) => {
      const point = thing.edge === undefined ? points[thing.node] : this.#edgePoint(thing.edge);
      outline(context, "circle", ...point, radiusOf(thing) * 1.2 + gap);
      stroke(context, colour, 2.2);
      return point;
    };
    for (const [item, tag] of tags) {
      const thing = sketch.thingOf(item);
      const [x, y] = ring(thing, theme.accent, 1.5);
      if (tag && this.#isVisible([x, y])) this.#text(context, tag, x, y - radiusOf(thing) * 1.2 - 14, theme.accent, 700);
    }
    if (selected) {
      const [x, y] = ring(selected, theme.text, 4.5);
      if (!named && this.#isVisible([x, y])) this.#text(context, sketch.nameOf(selected), x, y + radius * 1.2 + 15, theme.text, 700);
    }
    if (named) for (const each of nodes) this.#caption(context, each, visible.length <= VALUES_UP_TO);
    if (trail) {
      context.beginPath();
      trail.forEach((point) => context.lineTo(...point));
      context.setLineDash([5, 5]);
      stroke(context, theme.accent, 2);
    }
  }

  #caption(context, { node, look, name, inside }, withValue) {
    const [x, y] = this.points[node];
    if (inside) {
      context.font = `600 ${clamp(this.radius, 10, 14)}px ${this.theme.font}`;
      context.fillStyle = isLight(look.colour) ? "#16202e" : "#fff";
      context.fillText(name, x, y + 0.5);
    }
    const lines = [...(inside ? [] : [name]), ...(withValue && look.value !== undefined ? [brief(look.value)] : [])];
    lines.forEach((line, row) => this.#text(context, line, x, y + this.radius * 1.2 + 13 * (row + 1), this.theme.text));
  }

  // As a node of the augmented graph, an edge stands beside its line and is tied to both ends.
  #edgePoint(edge) {
    const [x, y] = this.along(edge, 0.5);
    if (!this.sketch.geometry.edges_as_nodes) return [x, y];
    const [from, , to] = this.curve(edge);
    return [x - 0.16 * (to[1] - from[1]), y + 0.16 * (to[0] - from[0])];
  }

  #ties(context, count) {
    context.beginPath();
    for (let edge = 0; edge < count; edge++) {
      const [from, , to] = this.curve(edge);
      context.moveTo(...from);
      [this.#edgePoint(edge), to].forEach((point) => context.lineTo(...point));
    }
    context.setLineDash([2, 3]);
    stroke(context, css(rgb(this.theme.text), 0.45), 1);
    context.setLineDash([]);
  }

  // The node under a point, or else the edge if edges may be picked, or null.
  pick([x, y], edgesToo, slack = 5) {
    const distance = (point) => Math.hypot(point[0] - x, point[1] - y);
    let [best, least] = [null, this.radius + slack];
    this.points.forEach((point, node) => {
      if (distance(point) < least) [best, least] = [{ node }, distance(point)];
    });
    if (best || !edgesToo) return best;
    least = slack + 2;
    for (let edge = 0; edge < this.sketch.edgeCount; edge++) {
      const [from, , to] = this.curve(edge);
      const [right, down] = [to[0] - from[0], to[1] - from[1]];
      const share = from === to ? 0.5 : clamp(((x - from[0]) * right + (y - from[1]) * down) / (right ** 2 + down ** 2), 0, 1);
      const gap = Math.min(distance(this.along(edge, share)), distance(this.#edgePoint(edge)) - this.radius / 3);
      if (gap < least) [best, least] = [{ edge }, gap];
    }
    return best;
  }
}
