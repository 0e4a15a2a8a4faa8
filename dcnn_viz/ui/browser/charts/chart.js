// A Plotly figure that is updated in place, reports clicks, and can follow the playhead. See ui/widgets/charts.py.

import { mountable } from "../channel.js";
import { element } from "../dom.js";
import { themeOf } from "../theme.js";
import { Margins } from "./margins.js";
import { playhead } from "../time/playhead.js";
import { plotly } from "../preload.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, doubleClick: false, showTips: false };

const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

class Chart {
  closing = new AbortController();

  constructor(parent, channel) {
    this.channel = channel;
    this.heading = element("div", { className: "dv-heading" });
    this.plot = element("div", { role: "img" });
    this.margins = new Margins();
    const frame = element("div", { className: "dv-frame" }, this.margins.root, this.plot);
    this.root = element("div", { className: "dv-chart" }, this.heading, frame);
    parent.append(this.root);
    playhead.addEventListener("move", () => this.data?.content.film && this.#draw(), { signal: this.closing.signal });
    this.resizing = new ResizeObserver(([{ contentRect }]) => {
      this.width = Math.floor(contentRect.width);
      this.#draw();
    });
    this.resizing.observe(this.root);
  }

  close() {
    this.closing.abort();
    this.resizing.disconnect();
    window.Plotly?.purge(this.plot);
  }

  update(data) {
    this.data = data;
    this.theme = themeOf(this.root);
    const { heading, description, figure } = data.content;
    // Python has escaped every name in the heading.
    if (heading !== this.shownHeading) this.heading.innerHTML = this.shownHeading = heading;
    this.plot.ariaLabel = description;
    this.plot.parentElement.style.height = `${figure.layout.height}px`;
    this.#draw();
  }

  async #draw() {
    await plotly;
    if (!this.drawn) await painted(); // the first draw is slow, and the graph should not wait for it
    if (!this.data || !this.width || this.closing.signal.aborted) return;
    const { theme, width } = this;
    const { content } = this.data;
    const { figure, film, clickable } = content;
    const last = film && film.frames.length - 1;
    const frame = film && (film.id === playhead.id ? Math.min(Math.round(playhead.position), last) : last);
    const state = [content, theme, width, frame];
    if (this.drawn?.every((part, i) => part === state[i])) return;
    this.drawn = state;

    const shown = film?.frames[frame] ?? {};
    const data = figure.data.map((trace) => ({
      ...trace,
      ...(theme.name === "dark" && trace.meta?.dark && { colorscale: trace.meta.dark }),
      ...(shown.z && { z: shown.z }),
      ...(shown.points && { x: trace.x.slice(0, shown.points), y: trace.y.slice(0, shown.points) }),
    }));
    const layout = structuredClone(figure.layout);
    const shapes = (shown.shapes ?? layout.shapes)?.map((shape) => ({ ...shape, line: { color: theme.accent, ...shape.line } }));
    Object.assign(layout, { width, shapes, font: { family: theme.font, color: theme.text, size: 12 } });
    this.margins.takeOver(data, layout);
    layout.hoverlabel = { bgcolor: theme.background, bordercolor: "#8a94a3", font: layout.font };
    await Plotly.react(this.plot, data, layout, CONFIG);
    this.root.dataset.drawn = performance.now();
    this.root.classList.toggle("dv-clickable", clickable);
    this.plot.removeAllListeners?.("plotly_click");
    if (clickable) this.plot.on("plotly_click", ({ points: [{ x, y }] }) => this.channel.send("click", { row: y, column: x }));
  }
}

export default mountable(Chart);
