// The weight that crosses each edge in one hop (see figures/flow.py), each stream as thick as what it carries.

import { clamp } from "../dom.js";
import { css, rgb } from "../theme.js";
import { eased } from "../time/motion.js";
import { along, bowed } from "./projection.js";

const THINNEST = 0.6; // pixels; a thinner stream is drawn paler instead

// The way between the rims of two items, kept to the right so that opposite streams pass each other.
function wayOf(projection, source, target, isBackwards, width) {
  const { sketch } = projection;
  const things = [source, target].map((item) => sketch.thingOf(item));
  const [from, to] = things.map((thing) => projection.pointOf(thing));
  const bend = isBackwards ? -sketch.bendBetween(target, source) : sketch.bendBetween(source, target);
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]) || 1;
  const aside = bend ? 0 : (width + 1) / 2 / length;
  const curve = bowed(from, to, bend).map(([x, y]) => [x - aside * (to[1] - from[1]), y + aside * (to[0] - from[0])]);
  const [leaving, arriving] = things.map((thing) => Math.min(projection.radiusOf(thing) / length, 0.4));
  return (context, tail, head) => {
    const [start, end] = [tail, head].map((share) => leaving + share * (1 - leaving - arriving));
    // The front comes to a point, which shows the direction.
    const neck = width < 2 ? end : Math.max(start, end - width / length);
    const [[x, y], tip] = [along(curve, neck), along(curve, end)];
    context.moveTo(...along(curve, start));
    if (bend) context.quadraticCurveTo(...along(curve, start, neck), x, y);
    else context.lineTo(x, y);
    context.stroke();
    if (neck === end) return;
    const [right, down] = [to[0] - from[0], to[1] - from[1]].map((part) => (0.5 * width * part) / length);
    context.beginPath();
    [tip, [x - down, y + right], [x + down, y - right]].forEach((corner) => context.lineTo(...corner));
    context.fill();
  };
}

// Weight that stays goes once round its node.
function loopOf(projection, item, width) {
  const thing = projection.sketch.thingOf(item);
  const radius = projection.radiusOf(thing) + width / 2 + 1;
  return (context, tail, head) => {
    context.arc(...projection.pointOf(thing), radius, ...[tail, head].map((share) => (share - 0.25) * 2 * Math.PI));
    context.stroke();
  };
}

// `share` is how far through the hop the weight is, or null at rest, when only the ways that it took are drawn.
export function drawStreams(context, projection, flow, hop, share) {
  const [first, last] = [flow.starts[hop], flow.starts[hop + 1]];
  const inAll = flow.amounts.subarray(first, last).reduce((sum, amount) => sum + Math.abs(amount), 0);
  const thickest = Math.min(50 / Math.sqrt(inAll), clamp(0.7 * projection.radius, 7, 13));
  const [tail, head] = [eased(share, 0.25, 0.95), eased(share, 0, 0.65)];
  const faint = clamp(0.9 / Math.sqrt(inAll), 0.1, 0.38);
  // Among many nodes most edges are a few pixels long, and only a round drop shows along those.
  const dropCap = projection.radius < 4 ? "round" : "butt";
  for (let stream = first; stream < last; stream++) {
    const [source, target, amount] = [flow.sources[stream], flow.targets[stream], flow.amounts[stream]];
    const trueWidth = thickest * Math.abs(amount);
    const width = Math.max(trueWidth, THINNEST);
    const way = source === target ? loopOf(projection, source, width) : wayOf(projection, source, target, flow.is_backwards, width);
    context.lineWidth = width;
    const draw = (from, to, opacity) => {
      context.beginPath();
      context.strokeStyle = context.fillStyle = css(rgb(flow.colours[+(amount < 0)]), (opacity * trueWidth) / width);
      way(context, from, to);
    };
    context.lineCap = "butt";
    draw(0, 1, faint);
    context.lineCap = dropCap;
    if (share !== null && head > tail) draw(tail, head, 0.95);
  }
}
