// The top layer of the plot: rings, lit edges, names and numbers, and the trail of a gesture.

import { brief, clamp } from "../dom.js";
import { inkOn } from "../theme.js";
import { drawEdge } from "./edges.js";
import { areNamed, holdsName } from "./items.js";
import { CIRCLE } from "./looks.js";
import { outline, stroke } from "./shapes.js";

const VALUES_UP_TO = 20;
const VALUES_NEED = 55; // pixels between neighbours
const BUTTONS = 36; // pixels that they take at the top

// Text goes to the first of its `places` that is free, or else is left to the hover.
// A place is [x, y, side]: with a side of −1 or 1 the text ends or starts at x. Boxes are [x, y, half wide, half high].
function writerOn(context, { width, height }, theme, taken) {
  const meet = (one, other) => [0, 1].every((axis) => Math.abs(one[axis] - other[axis]) < one[axis + 2] + other[axis + 2]);
  return (text, places, colour, weight = 400) => {
    context.font = `${weight} 12px ${theme.font}`;
    const shown = text.length > 22 ? `${text.slice(0, 12)}…${text.slice(-9)}` : text;
    const half = context.measureText(shown).width / 2;
    const boxes = places.map(([x, y, side = 0]) => [clamp(x + side * half, half + 2, width - half - 2), y, half, 6]);
    const box = boxes.find((each) => each[1] > BUTTONS + 6 && each[1] < height - 4 && !taken.some((other) => meet(each, other)));
    if (!box) return;
    taken.push(box);
    Object.assign(context, { strokeStyle: theme.background, lineWidth: 3.5, lineJoin: "round", fillStyle: colour });
    context.strokeText(shown, box[0], box[1]);
    context.fillText(shown, box[0], box[1]);
  };
}

// `selected` is a thing, `pointed` are things, and `tags` are pairs of an item and a few words.
export function drawMarks(context, projection, theme, { looks, valueOf, selected, pointed, litEdges, tags, trail }) {
  const { sketch, radius, visible } = projection;
  const reachOf = (thing) => projection.radiusOf(thing) * 1.2;
  const ringed = [...pointed, ...tags.map(([item]) => sketch.thingOf(item)), ...(selected ? [selected] : [])];
  const write = writerOn(context, projection, theme, ringed.map((thing) => [...projection.pointOf(thing), reachOf(thing) + 3, reachOf(thing) + 3]));
  Object.assign(context, { textAlign: "center", textBaseline: "middle", lineCap: "round" });
  const ring = (thing, colour, gap, text, side) => {
    const [[x, y], reach] = [projection.pointOf(thing), reachOf(thing) + gap];
    outline(context, CIRCLE, x, y, reach);
    stroke(context, colour, 2.2);
    const places = [[x, y + side * (reach + 12)], [x + reach + 4, y, 1], [x - reach - 4, y, -1], [x, y - side * (reach + 12)]];
    if (text && projection.shows(x, y)) write(text, places, colour, 700);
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

  for (const thing of pointed) ring(thing, theme.accent, 7, unlessNamed(thing), -1);
  for (const [item, tag] of tags) {
    const thing = sketch.thingOf(item);
    ring(thing, theme.accent, 1.5, tag === sketch.nameOf(thing) ? unlessNamed(thing) : tag, -1);
  }
  if (selected) ring(selected, theme.text, 4.5, unlessNamed(selected), 1);
  for (const node of areNamed(projection) ? visible : []) {
    const [[x, y], item, lines] = [projection.point(node), sketch.itemOf({ node }), []];
    if (holdsName(projection, node)) {
      context.font = `600 ${clamp(radius, 10, 14)}px ${theme.font}`;
      context.fillStyle = item < 0 ? theme.text : inkOn(looks[item].colour);
      context.fillText(sketch.nameOf({ node }), x, y + 0.5);
    } else lines.push(sketch.nameOf({ node }));
    if (visible.length <= VALUES_UP_TO && projection.scale >= VALUES_NEED && valueOf(item) !== undefined) lines.push(brief(valueOf(item)));
    lines.forEach((line, row) => write(line, [[x, y + radius * 1.2 + 14 + 13 * row]], theme.text));
  }
  if (trail) {
    context.beginPath();
    trail.forEach((point) => context.lineTo(...point));
    context.setLineDash([5, 5]);
    stroke(context, theme.accent, 2);
  }
}
