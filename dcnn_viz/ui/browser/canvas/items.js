// The middle layer of the plot: whatever has a colour, which is the nodes, and the edges where they are rows too.

import { clamp } from "../dom.js";
import { css, rgb } from "../theme.js";
import { markCrowd } from "./crowd.js";
import { drawEdge, drawLines } from "./edges.js";
import { blankLook } from "./looks.js";
import { mark, stroke } from "./shapes.js";

const NAMES_UP_TO = 64;
const CROWD_FROM = 1500;

export const areNamed = ({ visible }) => visible.length <= NAMES_UP_TO;

export function holdsName(projection, node) {
  return areNamed(projection) && projection.sketch.nameOf({ node }).length * 3.7 < Math.min(projection.radius, 15);
}

// As a node of the augmented graph, an edge is tied to both of its ends.
function drawTies(context, projection, theme, count) {
  context.beginPath();
  for (let edge = 0; edge < count; edge++) {
    const [from, , to] = projection.curve(edge);
    context.moveTo(...from);
    [projection.pointOf({ edge }), to].forEach((point) => context.lineTo(...point));
  }
  context.setLineDash([2, 3]);
  stroke(context, css(rgb(theme.text), 0.45), 1);
  context.setLineDash([]);
}

function drawEdgeItems(context, projection, theme, looks) {
  const { edgesAsNodes, radius } = projection;
  if (edgesAsNodes) drawTies(context, projection, theme, looks.length);
  else looks.forEach((look, edge) => look.blank || drawEdge(context, projection, edge, css(look.colour), clamp(radius / 3.2, 1, 5)));
  looks.forEach((look, edge) => {
    const isMarked = edgesAsNodes || (!look.blank && (look.wrong || radius > 6));
    if (isMarked) mark(context, theme, projection.pointOf({ edge }), look, projection.radiusOf({ edge }));
  });
}

export function drawItems(context, projection, theme, itemLooks, lines) {
  const { sketch, visible, radius, width } = projection;
  const looks = itemLooks.slice(0, sketch.count);
  while (looks.length < sketch.x.length) looks.push(blankLook(theme)); // nodes that Python has not confirmed yet
  const [blank, coloured] = [[], []];
  for (const node of visible) (looks[node].blank ? blank : coloured).push(node);
  // A few coloured nodes among many blank ones would be lost at the same size.
  const larger = blank.length ? Math.max(1.2 * radius, Math.min(2.6, width / 4 / Math.sqrt(coloured.length))) : radius;
  const radiusOf = areNamed(projection) ? () => radius : (look) => look.size * (look.blank ? radius : larger);
  const markEach = (nodes) => nodes.forEach((node) => mark(context, theme, projection.point(node), looks[node], radiusOf(looks[node]), holdsName(projection, node)));
  const crowd = visible.length < CROWD_FROM ? [] : coloured.length < CROWD_FROM ? blank : blank.concat(coloured);
  if (crowd.length) markCrowd(context, projection, theme, crowd, looks, radiusOf);
  if (crowd.length > blank.length) context.globalCompositeOperation = "destination-over"; // lines go under coloured nodes
  drawLines(context, projection, theme, lines);
  drawEdgeItems(context, projection, theme, itemLooks.slice(sketch.count));
  if (!crowd.length) markEach(blank);
  if (crowd.length <= blank.length) markEach(coloured);
}
