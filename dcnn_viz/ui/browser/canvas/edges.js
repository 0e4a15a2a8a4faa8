// The bottom layer of the plot: its plain edges.

import { clamp } from "../dom.js";
import { css, rgb } from "../theme.js";
import { stroke } from "./shapes.js";

const STROKE_BATCH = 40; // one long path is slow to rasterize, and one stroke for each edge is slow to issue

function trace(context, projection, edge) {
  const { sketch, radius } = projection;
  const [from, via, to] = projection.curve(edge);
  context.moveTo(...from);
  if (from === to) context.bezierCurveTo(via[0] - 3 * radius, via[1] + radius, via[0] + 3 * radius, via[1] + radius, ...to);
  else if (sketch.bendOf(edge)) context.quadraticCurveTo(...via, ...to);
  else context.lineTo(...to);
}

function arrow(context, projection, edge) {
  const [from, via, to] = projection.curve(edge);
  if (from === to) return;
  const angle = Math.atan2(to[1] - via[1], to[0] - via[0]);
  const back = (origin, distance, turn) => [origin[0] - distance * Math.cos(angle + turn), origin[1] - distance * Math.sin(angle + turn)];
  const tip = back(to, projection.radius + 1, 0);
  const length = clamp(projection.radius, 4, 12) * Math.max(1, 0.6 * (projection.sketch.geometry.widths?.[edge] ?? 1));
  context.beginPath();
  [tip, back(tip, length, 0.4), back(tip, length, -0.4)].forEach((corner) => context.lineTo(...corner));
  context.fill();
}

export function drawEdge(context, projection, edge, colour, width) {
  context.beginPath();
  trace(context, projection, edge);
  stroke(context, colour, width);
}

// All but those that lie to one side of the plot.
function edgesInView({ sketch: { ends }, left, top, width, height }) {
  const sideOf = (node) => (left[node] < -width / 4) | ((left[node] > 1.25 * width) << 1) | ((top[node] < -height / 4) << 2) | ((top[node] > 1.25 * height) << 3);
  const edges = [];
  for (let edge = 0; 2 * edge < ends.length; edge++) if (!(sideOf(ends[2 * edge]) & sideOf(ends[2 * edge + 1]))) edges.push(edge);
  return edges;
}

export function drawEdges(context, projection, theme) {
  const { sketch, radius } = projection;
  const { widths, directed } = sketch.geometry;
  const isDense = sketch.edgeCount > 4 * sketch.x.length;
  const colour = css(rgb(theme.text), clamp(7 / Math.sqrt(sketch.edgeCount) + (radius - 2) / (isDense ? 400 : 100), 0.04, 0.38));
  const thin = clamp(radius / 9, 0.6, 1.7);
  const edges = edgesInView(projection);
  edges.forEach((edge, drawn) => {
    trace(context, projection, edge);
    if (widths || drawn % STROKE_BATCH === 0 || drawn === edges.length - 1) {
      stroke(context, colour, thin * (widths?.[edge] ?? 1));
      context.beginPath();
    }
  });
  context.fillStyle = colour;
  if (directed && radius > 1.5) for (const edge of edges) arrow(context, projection, edge);
}

// Straight lines between pairs of nodes, which stand out from the plain edges or take their place.
export function drawLines(context, projection, theme, ends) {
  const colour = css(rgb(theme.text), clamp(12 / ends.length ** 0.66, 0.04, 0.5));
  for (let end = 0; end < ends.length; end += 2) {
    context.beginPath();
    context.moveTo(...projection.point(ends[end]));
    context.lineTo(...projection.point(ends[end + 1]));
    stroke(context, colour, 1);
  }
}
