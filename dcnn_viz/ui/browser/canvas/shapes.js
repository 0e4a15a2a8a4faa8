// The mark of one node.

import { clamp } from "../dom.js";
import { css, rgb } from "../theme.js";
import { CIRCLE, SQUARE } from "./looks.js";

export function outline(context, shape, x, y, radius) {
  context.beginPath();
  if (shape === SQUARE) context.rect(x - 0.88 * radius, y - 0.88 * radius, 1.76 * radius, 1.76 * radius);
  else if (shape === CIRCLE) context.arc(x, y, radius, 0, 2 * Math.PI);
  else [[0, -1], [1, 0], [0, 1], [-1, 0], [0, -1]].forEach(([dx, dy]) => context.lineTo(x + 1.25 * radius * dx, y + 1.25 * radius * dy));
}

export function stroke(context, colour, width) {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke();
}

export function mark(context, theme, [x, y], look, radius, hasName = false) {
  outline(context, look.shape, x, y, radius);
  context.fillStyle = css(look.colour);
  context.fill();
  // At a few pixels a square looks like a disc, so there it is the rim that tells a training node.
  if (radius > 3.5) stroke(context, css(rgb(theme.text), look.blank && look.size < 1 ? 0.2 : 0.4), 1);
  else if (look.shape === SQUARE && radius > 1.5) stroke(context, css(rgb(theme.text), 0.6), 0.6);
  else if (!look.blank && radius > 2.4) stroke(context, css(rgb(theme.text), 0.25), 0.6);
  if (!look.wrong || radius < 1.5) return;
  // The cross moves to the corner where a name fills the node.
  const [shift, arm] = hasName ? [0.85 * radius, 0.32 * radius] : [0, Math.max(0.62 * radius, 2)];
  context.beginPath();
  for (const side of [-1, 1]) {
    context.moveTo(x + shift - arm, y - shift - side * arm);
    context.lineTo(x + shift + arm, y - shift + side * arm);
  }
  if (hasName) stroke(context, theme.background, 5);
  stroke(context, theme.text, clamp(radius / 5, 0.8, 2.4));
}
