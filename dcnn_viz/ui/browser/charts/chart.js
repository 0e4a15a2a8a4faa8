// A Plotly figure that is updated in place, and can follow the hops or the playhead. See ui/widgets/charts.py.

import { mountable } from "../channel.js";
import { element, isSame } from "../dom.js";
import { pointing } from "../pointing.js";
import { plotly } from "../preload.js";
import { themeOf } from "../theme.js";
import { hops } from "../time/hops.js";
import { placeIn, playhead } from "../time/playhead.js";
import { Cells } from "./cells.js";
import { Margins } from "./margins.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, doubleClick: false, showTips: false };

const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

// Python sends the rows of every hop that the slider can reach.
function cutToHop({ data: [trace], layout }, remarks, hop) {
  for (const [owner, name] of [[trace, "z"], [trace, "customdata"], [layout.yaxis, "ticktext"], [layout.yaxis, "tickvals"]]) {
    owner[name] = owner[name].slice(0, hop + 1);
  }
  layout.xaxis.title.text = remarks[hop] || layout.xaxis.title.text;
}

function cutToFrame({ data, layout }, { points, shapes }) {
  for (const trace of data) Object.assign(trace, points && { x: trace.x.slice(0, points), y: trace.y.slice(0, points) });
  layout.shapes = shapes ?? layout.shapes;
}

class Chart {
  closing = new AbortController();
  margins = new Margins();

  constructor(parent, channel) {
    this.heading = element("div", { className: "dv-heading" });
    this.plot = element("div", { role: "img" });
    this.frame = element("div", { className: "dv-frame", role: "group" });
    this.cells = new Cells(this.frame, (row, column) => this.data.content.clickable && channel.send("click", { row, column }));
    this.frame.append(this.margins.root, this.plot, this.cells.root);
    this.root = element("div", { className: "dv-chart" }, this.heading, this.frame);
    parent.append(this.root);
    const { signal } = this.closing;
    playhead.addEventListener("move", () => this.data?.content.film && this.#draw(), { signal });
    hops.addEventListener("move", () => this.data?.content.by_hop && this.#draw(), { signal });
    pointing.addEventListener("move", () => this.cells.mark(), { signal });
    this.resizing = new ResizeObserver(([{ contentRect }]) => {
      [this.width, this.height] = [contentRect.width, contentRect.height].map(Math.floor);
      this.#draw();
    });
    this.resizing.observe(this.frame);
  }

  close() {
    this.closing.abort();
    this.resizing.disconnect();
    if (this.cells.cursor) pointing.at([]);
    window.Plotly?.purge(this.plot);
  }

  update(data) {
    const isNew = data.content !== this.data?.content;
    this.data = data;
    this.theme = themeOf(this.root);
    this.root.style.setProperty("--accent", this.theme.accent);
    if (isNew) {
      const { heading, description, figure, clickable } = data.content;
      // Python has escaped every name in the heading.
      if (heading !== this.shownHeading) this.heading.innerHTML = this.shownHeading = heading;
      this.plot.ariaLabel = description;
      this.frame.style.setProperty("--height", `${figure.layout.height}px`);
      this.frame.style.setProperty("--below", `${figure.layout.margin.b}px`);
      this.root.classList.toggle("dv-clickable", clickable);
      if (clickable) Object.assign(this.frame, { tabIndex: 0, ariaLabel: `${description} The arrow keys choose a cell, and Enter opens it.` });
    }
    this.#draw();
  }

  async #draw() {
    await plotly;
    if (!this.drawn) await painted(); // the first draw is slow, and the graph should not wait for it
    if (!this.data || !this.width || this.closing.signal.aborted) return;
    const { content, outlined } = this.data;
    const { film, by_hop: remarks } = content;
    const frame = remarks ? Math.min(hops.count, remarks.length - 1) : film && Math.round(placeIn(film.id, film.frames.length));
    const state = [content, this.theme, this.width, this.height, frame];
    const drawing = isSame(state, this.drawn) || this.#react(...(this.drawn = state));
    this.cells.mark(outlined);
    await drawing;
  }

  async #react(content, theme, width, height, frame) {
    const data = content.figure.data.map((trace) => ({ ...trace, ...(theme.name === "dark" && trace.meta?.dark && { colorscale: trace.meta.dark }) }));
    const layout = { ...structuredClone(content.figure.layout), width, height, font: { family: theme.font, color: theme.text, size: 12 } };
    if (content.by_hop) cutToHop({ data, layout }, content.by_hop, frame);
    if (content.film) cutToFrame({ data, layout }, content.film.frames[frame]);
    layout.shapes = layout.shapes?.map((shape) => ({ ...shape, line: { color: theme.accent, ...shape.line } }));
    layout.hoverlabel = { bgcolor: theme.background, bordercolor: "#8a94a3", font: layout.font };
    const area = this.margins.takeOver(data, layout);
    if (data[0]?.type === "heatmap") {
      this.cells.lay(content, data[0], area);
      // Plotly's own numbers are faint on middle colours, and with gaps it paints a full-size picture on each step.
      Object.assign(data[0], { texttemplate: "", xgap: 0, ygap: 0 });
      layout.hovermode = false;
    }
    await Plotly.react(this.plot, data, layout, CONFIG);
    this.root.dataset.drawn = performance.now();
  }
}

export default mountable(Chart);
