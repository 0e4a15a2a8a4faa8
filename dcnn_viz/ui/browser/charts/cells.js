// What lies over a heatmap: its numbers, the hop shown, the open cell, and the cell under the pointer or the keys.

import { brief, clamp, element, isSame, lastResultOf } from "../dom.js";
import { pointing } from "../pointing.js";
import { inkOn, ramp } from "../theme.js";
import { hops } from "../time/hops.js";

const KEYS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const [DIGIT_WIDTH, LINE_HEIGHT] = [6, 12]; // pixels
const hundredths = (value) => (Math.abs(value) < 1 ? value.toFixed(2).replace("-", "−") : brief(value, 2));
const FORMATS = [...[4, 3, 2].map((digits) => (value) => brief(value, digits)), hundredths, (value) => hundredths(value).replace(/\b0\./, ".")];

// With the most digits that fit in every cell, or not at all.
function numbersOf(z, room) {
  for (const format of FORMATS) {
    const texts = z.flat().map((value) => (Number.isInteger(value) ? brief(value, 9) : format(value)));
    if (texts.every((text) => text.length * DIGIT_WIDTH <= room)) return texts;
  }
  return [];
}

export class Cells {
  parts = Object.fromEntries(["numbers", "unreached", "arriving", "hop", "column", "row", "open", "cursor"].map((name) => [name, element("div", { className: `dv-cell-${name}`, hidden: true })]));
  tip = element("output", { className: "dv-tip", hidden: true });
  root = element("div", { className: "dv-cells" }, ...Object.values(this.parts), this.tip);
  cursor = null; // [row, column]

  // `frame` takes the pointer and the keys, and `open` gets a row and a column.
  constructor(frame, open) {
    const cellAt = ({ clientX, clientY }) => {
      const { left, top, width, height } = this.root.getBoundingClientRect();
      const shares = [(clientY - top) / height, (clientX - left) / width];
      return this.size && shares.every((share) => share >= 0 && share < 1) ? shares.map((share, axis) => Math.floor(share * this.size[axis])) : null;
    };
    frame.onpointermove = (event) => this.#point(cellAt(event));
    frame.onpointerleave = frame.onblur = () => this.#point(null);
    frame.onfocus = () => this.size && frame.matches(":focus-visible") && this.#point(this.#start);
    // Plotly covers the page while a button is down, so no click would come here.
    frame.onpointerdown = (down) => {
      const cell = !down.button && cellAt(down);
      if (cell) addEventListener("pointerup", (up) => up.timeStamp - down.timeStamp < 1000 && isSame(cell, cellAt(up)) && open(...cell), { once: true });
    };
    frame.onkeydown = (event) => {
      if (!this.size) return;
      const [step, from] = [KEYS[event.key], this.cursor ?? this.#start];
      if (step) this.#point(from.map((place, axis) => clamp(place + step[axis], 0, this.size[axis] - 1)));
      else if (event.key === "Enter" || event.key === " ") open(...from);
      else return;
      event.preventDefault();
    };
  }

  // Python has escaped the names.
  #describe([row, column]) {
    const { customdata, z } = this.trace;
    this.tip.innerHTML = `${customdata[row][column]}: <b>${brief(z[row][column], 5)}</b>`;
    const [down, across] = [row, column].map((place, axis) => (place + 0.5) / this.size[axis]);
    this.tip.style.cssText = `left:${100 * across}%;top:${100 * down}%;translate:${-100 * across}% ${down > 0.5 ? "calc(-100% - 14px)" : "14px"}`;
  }

  #point(cell) {
    if (isSame(cell, this.cursor)) return;
    this.cursor = cell;
    this.tip.hidden = !cell;
    if (cell) this.#describe(cell);
    const ids = cell ? [this.content.column_ids?.[cell[1]], this.content.row_ids?.[cell[0]]] : [];
    pointing.at(ids.filter((id) => id !== undefined));
    this.mark();
  }

  // `box` is the heatmap's area in the frame: left, top, width and height.
  lay(content, trace, [left, top, width, height]) {
    const [rows, columns] = (this.size = [trace.z.length, trace.z[0].length]);
    Object.assign(this, { content, trace });
    this.root.style.cssText = `left:${left}px;top:${top}px;width:${width}px;height:${height}px;--rows:${rows};--columns:${columns}`;
    if (this.cursor?.some((place, axis) => place >= this.size[axis])) this.#point(null);
    if (this.cursor) this.#describe(this.cursor);
    const { levels } = trace.meta;
    const texts = levels && height / rows >= LINE_HEIGHT ? numbersOf(trace.z, width / columns - 2) : [];
    const colours = texts.length && this.#rampOf(trace.colorscale);
    const inkOf = (cell) => inkOn(colours[levels[Math.floor(cell / columns)][cell % columns]]);
    this.parts.numbers.replaceChildren(...texts.map((text, cell) => element("span", { style: `color:${inkOf(cell)}` }, text)));
    this.parts.numbers.hidden = false;
  }

  // Where the keys begin.
  get #start() {
    return this.outlined?.[0] < this.size[0] ? this.outlined : [0, 0];
  }

  #rampOf = lastResultOf((colorscale) => ramp(colorscale.map(([, colour]) => colour)));

  // In a heatmap by hop, the open cell keeps to the slider.
  get outlined() {
    return this.openCell && this.content.by_hop ? [hops.resting, this.openCell[1]] : this.openCell;
  }

  mark(openCell = this.openCell) {
    this.openCell = openCell;
    if (!this.size) return;
    const [rows, columns] = this.size;
    const place = (name, isShown, [row, column], [down, across], opacity = 1) => {
      const [part, style] = [this.parts[name], `--row:${row};--column:${column};--down:${down};--across:${across};--opacity:${opacity}`];
      if (part.hidden !== !isShown) part.hidden = !isShown;
      if (isShown && part.placed !== style) part.style.cssText = part.placed = style;
    };
    const { by_hop: byHop, column_ids: columnIds, row_ids: rowIds } = this.content;
    const { position, resting } = hops;
    const [next, isPlaying] = [Math.floor(position) + 1, position !== resting || (hops.flow && resting < hops.count)];
    place("hop", byHop && position < rows, [position, 0], [1, columns]);
    place("arriving", byHop && isPlaying && next < rows, [next, 0], [1, columns], next - position);
    place("unreached", byHop && isPlaying && next + 1 < rows, [next + 1, 0], [rows - next - 1, columns]);
    place("open", this.outlined && !(byHop && (isPlaying || resting >= rows)), this.outlined ?? [], [1, 1]);
    place("cursor", this.cursor, this.cursor ?? [], [1, 1]);
    const [column, row] = [columnIds, rowIds].map((ids) => (this.cursor ? -1 : (ids?.indexOf(pointing.ids[0]) ?? -1)));
    place("column", column >= 0, [0, column], [rows, 1]);
    place("row", row >= 0, [row, 0], [1, columns]);
  }
}
