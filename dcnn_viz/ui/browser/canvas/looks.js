// From a paint (see figures/paints.py) to each item's look: {colour, size, shape, wrong, blank}.

import { clamp } from "../dom.js";
import { mix, ramp, rgb } from "../theme.js";

export const [CIRCLE, SQUARE, DIAMOND] = [0, 1, 2];

export const frameCount = (paint) => paint.frames.length / paint.count;

export function blankLook(theme, darkness = 0.13, size = 1) {
  return { colour: mix(rgb(theme.background), rgb(theme.text), darkness), size, shape: CIRCLE, wrong: false, blank: true };
}

// The looks of all items, blended between the two frames around `position`. `isFocused` fades those out of reach.
export function looksOf(paint, position, theme, isFocused = false) {
  const at = clamp(position, 0, frameCount(paint) - 1);
  const [before, after] = [Math.floor(at), Math.ceil(at)].map((frame) => frame * paint.count);
  const blend = paint.scale ? shades(paint, theme, isFocused) : classes(paint, theme);
  const looks = new Array(paint.count);
  for (let item = 0; item < paint.count; item++) looks[item] = blend(before + item, after + item, at % 1, item);
  return looks;
}

// A frame holds levels of the scale, where 0 is out of reach.
function shades({ frames, count, scale }, theme, isFocused) {
  const absent = blankLook(theme, count > 64 ? (isFocused ? 0.1 : 0.25) : 0.08, 0.62);
  const byLevel = ramp(scale[theme.name]).map((colour) => ({ colour, size: 1, shape: CIRCLE, wrong: false, blank: false }));
  byLevel[0] = absent;
  return (before, after, share) => {
    const [from, to] = [byLevel[frames[before]], byLevel[frames[after]]];
    if (from === to) return from;
    return { ...(from.blank ? to : from), colour: mix(from.colour, to.colour, share), size: from.size + (to.size - from.size) * share };
  };
}

function classes({ frames, names, colours, confidence, truth, parts }, theme) {
  const [blank, background, chance] = [blankLook(theme), rgb(theme.background), 1 / names.length];
  const colourAt = (cell) => {
    const colour = rgb(colours[frames[cell]]);
    return confidence ? mix(background, colour, 0.3 + 0.7 * clamp((confidence[cell] / 255 - chance) / (0.9 - chance), 0, 1)) : colour;
  };
  return (before, after, share, item) => {
    const shown = frames[share < 0.5 ? before : after];
    if (shown < 0) return blank;
    const colour = share ? mix(colourAt(before), colourAt(after), share) : colourAt(before);
    const shape = !truth ? CIRCLE : truth[item] < 0 ? DIAMOND : parts[item] === 0 ? SQUARE : CIRCLE;
    return { colour, size: 1, shape, wrong: !!truth && truth[item] >= 0 && truth[item] !== shown, blank: false };
  };
}
