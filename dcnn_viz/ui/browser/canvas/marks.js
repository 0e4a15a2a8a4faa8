// The top layer of the plot: rings, lit edges, names and numbers, and the trail of a gesture.

import { brief, clamp } from "../dom.js";
import { inkOn } from "../theme.js";
import { drawEdge } from "./edges.js";
import { areNamed, holdsName } from "./items.js";
import { CIRCLE } from "./looks.js";
import { outline, stroke } from "./shapes.js";

const VALUES_UP_TO = 20;
const VALUES_NEED = 55; // pixels between neighbours

// Text that would cover earlier text is left to the hover.
function writerOn(context, { width }, theme) {
  const written = [];
  return (text, x, y, colour, weight = 400) => {
    context.font = `${weight} 12px ${theme.font}`;
    const shown = text.length > 24 ? `${text.slice(0, 23)}…` : text;
    const half = context.measureText(shown).width / 2;
    const left = clamp(x, half + 2, width - half - 2);
    if (written.some((other) => Math.abs(other.left - left) < other.half + half && Math.abs(other.y - y) < 12)) return;
    written.push({ left, y, half });
    Object.assign(context, { strokeStyle: theme.background, lineWidth: 3.5, lineJoin: "round", fillStyle: colour });
    context.strokeText(shown, left, y);
    context.fillText(shown, left, y);
  };
}

// `selected` is a thing, `pointed` are things, and `tags` are pairs of an item and a few words.
export function drawMarks(context, projection, theme, { looks, valueOf, selected, pointed, litEdges, tags, trail }) {
  const { sketch, radius, visible } = projection;
  const write = writerOn(context, projection, theme);
  Object.assign(context, { textAlign: "center", textBaseline: "middle", lineCap: "round" });
  const ring = (thing, colour, gap, text, side) => {
    const [[x, y], reach] = [projection.pointOf(thing), projection.radiusOf(thing) * 1.2];
    outline(context, CIRCLE, x, y, reach + gap);
    stroke(context, colour, 2.2);
    if (text && projection.shows(x, y)) write(text, x, y + side * (reach + 15), colour, 700);
  };
  const unlessNamed = (thing) => (areNamed(projection) ? "" : sketch.nameOf(thing));

  // Lit edges pass behind the nodes, which are on the layer below.
  context.save();
  if (radius > 4 && (litEdges.length || selected?.edge !== undefined)) {
    context.beginPath();
    context.rect(0, 0, projection.width, projection.height);
    for (const node of visible) {
      context.moveTo(...projection.point(node));
      context.arc(...projection.point(node), radius, 0, 2 * Math.PI, true);
    }
    context.clip();
  }
  for (const edge of litEdges) drawEdge(context, projection, edge, theme.accent, clamp(radius / 4, 1.5, 3.5));
  if (selected?.edge !== undefined) drawEdge(context, projection, selected.edge, theme.text, 2);
  context.restore();

  for (const thing of pointed) ring(thing, theme.accent, 7, unlessNamed(thing), -1.3);
  for (const [item, tag] of tags) ring(sketch.thingOf(item), theme.accent, 1.5, tag, -1);
  if (selected) ring(selected, theme.text, 4.5, unlessNamed(selected), 1);
  for (const node of areNamed(projection) ? visible : []) {
    const [[x, y], item, lines] = [projection.point(node), sketch.itemOf({ node }), []];
    if (holdsName(projection, node)) {
      context.font = `600 ${clamp(radius, 10, 14)}px ${theme.font}`;
      context.fillStyle = item < 0 ? theme.text : inkOn(looks[item].colour);
      context.fillText(sketch.nameOf({ node }), x, y + 0.5);
    } else lines.push(sketch.nameOf({ node }));
    if (visible.length <= VALUES_UP_TO && projection.scale >= VALUES_NEED && valueOf(item) !== undefined) lines.push(brief(valueOf(item)));
    lines.forEach((line, row) => write(line, x, y + radius * 1.2 + 13 * (row + 1), theme.text));
  }
  if (trail) {
    context.beginPath();
    trail.forEach((point) => context.lineTo(...point));
    context.setLineDash([5, 5]);
    stroke(context, theme.accent, 2);
  }
}
