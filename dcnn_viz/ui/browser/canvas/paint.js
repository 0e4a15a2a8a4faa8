// From a paint (see figures/paints.py) to each item's look, its hover text and the legend.

import { brief, clamp, element } from "../dom.js";
import { css, mix, rgb } from "../theme.js";

const PARTS = ["train", "validation", "test"];
const LEGEND_CLASSES = 14;

function shade(scale, theme, value) {
  const share = clamp((value - scale.low) / (scale.high - scale.low), 0, 1);
  const { stops } = scale;
  let above = 1;
  while (stops[above] < share) above++;
  const [from, to] = [scale[theme.name][above - 1], scale[theme.name][above]].map(rgb);
  return mix(from, to, (share - stops[above - 1]) / (stops[above] - stops[above - 1]));
}

// Returns item => {colour, size, shape, wrong, value}, blended between the two frames around `position`.
export function looks(paint, position, theme) {
  const background = rgb(theme.background);
  const blank = { colour: mix(background, rgb(theme.text), 0.13), size: 1, shape: "circle", blank: true };
  const absent = { ...blank, value: 0, size: 0.62, colour: mix(background, rgb(theme.text), paint.count > 64 ? 0.25 : 0.08) };
  const last = paint.frames.length / paint.count - 1;
  const at = clamp(position, 0, last);
  const [before, after, nearest] = [Math.floor, Math.ceil, Math.round].map((round) => round(at) * paint.count);
  const share = at % 1;

  if (paint.scale) {
    return (item) => {
      if (item < 0) return blank;
      const [from, to] = [paint.frames[before + item], paint.frames[after + item]];
      if (paint.zero_is_absent && !from && !to) return absent;
      const colour = shade(paint.scale, theme, from + (to - from) * share);
      const presence = paint.zero_is_absent ? (from ? 1 - share : 0) + (to ? share : 0) : 1;
      return { colour, size: 0.62 + 0.38 * presence, shape: "circle", value: paint.frames[nearest + item] };
    };
  }
  const chance = 1 / paint.names.length;
  const colourAt = (cell) => {
    const colour = rgb(paint.colours[paint.frames[cell]]);
    if (!paint.confidence) return colour;
    return mix(background, colour, 0.3 + 0.7 * clamp((paint.confidence[cell] / 255 - chance) / (0.9 - chance), 0, 1));
  };
  return (item) => {
    if (item < 0 || paint.frames[nearest + item] < 0) return blank;
    const colour = mix(colourAt(before + item), colourAt(after + item), share);
    if (!paint.truth) return { colour, size: 1, shape: "circle" };
    const truth = paint.truth[item];
    const shape = truth < 0 ? "diamond" : paint.parts[item] === 0 ? "square" : "circle";
    return { colour, size: 1, shape, wrong: truth >= 0 && truth !== paint.frames[nearest + item] };
  };
}

export function describe(paint, position, item) {
  if (item < 0) return [];
  const cell = Math.round(clamp(position, 0, paint.frames.length / paint.count - 1)) * paint.count + item;
  const value = paint.frames[cell];
  if (paint.scale) return [`${paint.title}: ${brief(value, 4)}`];
  if (value < 0) return [];
  if (!paint.truth) return [`${paint.title}: ${paint.names[value]}`];
  const truth = paint.truth[item];
  return [
    `Predicted: ${paint.names[value]} (${Math.round(paint.confidence[cell] / 2.55)}% sure)`,
    truth < 0 ? "No label" : `Label: ${paint.names[truth]} (${PARTS[paint.parts[item]] ?? "new"})`,
  ];
}

// Values for evenly spaced colours of a scale, whose stops need not be evenly spaced.
export function scaleTicks({ low, high, stops }) {
  return [0, 3, 6].map((stop) => brief(low + (high - low) * stops[stop]));
}

export function swatch(colour) {
  return element("i", { className: "dv-swatch", style: `background:${colour}` });
}

export function legend(paint, theme) {
  const entry = (...children) => element("span", {}, ...children);
  const title = element("b", {}, paint.title);
  if (paint.scale) {
    const ticks = scaleTicks(paint.scale).map((tick) => entry(tick));
    const isStretched = Math.abs(paint.scale.stops[1] - 1 / 6) > 0.01;
    if (isStretched) title.append(element("small", {}, " (stretched colours)"));
    const ramp = element("i", { style: `background:linear-gradient(90deg,${paint.scale[theme.name]})` });
    return [title, element("div", { className: "dv-ramp" }, ramp, element("div", {}, ...ticks))];
  }
  const entries = paint.names.map((name, code) => entry(swatch(paint.colours[code]), name));
  if (entries.length > LEGEND_CLASSES) {
    const rest = entries.splice(LEGEND_CLASSES - 2);
    entries.push(element("details", {}, element("summary", {}, `${rest.length} more`), ...rest));
  }
  if (!paint.truth) {
    const blank = entry(swatch(css(looks(paint, 0, theme)(-1).colour)), "no label");
    return [title, ...entries, ...(paint.frames.includes(-1) ? [blank] : [])];
  }
  const keys = ["■ trains", "● held out", "◆ no label", "✕ wrong", "pale: unsure"];
  return [title, ...entries, element("div", { className: "dv-keys" }, ...keys.map((key) => entry(key)))];
}
