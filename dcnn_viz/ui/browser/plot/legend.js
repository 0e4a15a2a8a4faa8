// A paint (see figures/paints.py) in words: its legend, and what it says of one item.

import { blankLook, frameCount } from "../canvas/looks.js";
import { brief, clamp, element } from "../dom.js";
import { css, scaleTicks } from "../theme.js";

const PARTS = ["train", "validation", "test"];
const SHAPES = { "■": "trains", "●": "held out", "◆": "no label" };
const LEGEND_CLASSES = 14;

const cellOf = (paint, position, item) => Math.round(clamp(position, 0, frameCount(paint) - 1)) * paint.count + item;

// The number behind an item's colour. Of a large graph, Python sends those of one frame alone.
export function valueOf(paint, position, item) {
  return item < 0 ? undefined : paint.numbers?.values[cellOf(paint, position, item) - paint.numbers.first * paint.count];
}

export function describe(paint, position, item) {
  if (paint.scale) {
    const value = valueOf(paint, position, item);
    return value === undefined ? [] : [`${paint.title}: ${brief(value, 4)}`];
  }
  const cell = cellOf(paint, position, item);
  const name = item < 0 ? undefined : paint.names[paint.frames[cell]];
  if (name === undefined) return [];
  if (!paint.truth) return [`${paint.title}: ${name}`];
  const truth = paint.truth[item];
  return [
    `Predicted: ${name} (${Math.round(paint.confidence[cell] / 2.55)}% sure)`,
    truth < 0 ? "No label" : `Label: ${paint.names[truth]} (${PARTS[paint.parts[item]] ?? "not in the split"})`,
  ];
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
    const blank = entry(swatch(css(blankLook(theme).colour)), "no label");
    return [title, ...entries, ...(paint.frames.includes(-1) ? [blank] : [])];
  }
  const keys = Object.entries(SHAPES).map(([shape, meaning]) => entry(element("b", {}, shape), ` ${meaning}`));
  return [title, ...entries, element("div", { className: "dv-keys" }, ...keys, entry("✕ wrong"), entry("pale: unsure"))];
}
