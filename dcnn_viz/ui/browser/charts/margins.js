// Names along the axes and the colour scale, as plain elements. Plotly measures each label on each redraw, which
// takes it longer than the heatmap itself.

import { element } from "../dom.js";
import { scaleTicks } from "../theme.js";

const LABEL_ROOM = 12; // pixels

export class Margins {
  root = element("div", { className: "dv-margins" });
  #shown = new Map();

  // Removes from a figure what is drawn here, and returns the box that is left. Python has escaped the names and titles.
  takeOver(data, layout) {
    const { margin, width, height, xaxis, yaxis } = layout;
    const [across, down] = [width - margin.l - margin.r, height - margin.t - margin.b];
    const parts = {};
    const box = (left, top, wide, high) => `left:${left}px;top:${top}px;width:${wide}px;height:${high}px`;
    const labels = (axis, room) => {
      const every = Math.ceil((axis.ticktext.length * LABEL_ROOM) / room);
      return axis.ticktext.map((name, place) => `<span>${place % every ? "" : name}</span>`).join("");
    };
    if (xaxis?.ticktext) {
      const kind = xaxis.tickangle ? "dv-columns dv-slanted" : "dv-columns";
      parts.columns = [kind, box(margin.l, margin.t + down + (xaxis.tickangle ? 0 : 4), across, 12), labels(xaxis, across)];
      parts.across = ["dv-title", box(margin.l, height - 18, across, 16), xaxis.title.text];
      layout.xaxis = { visible: false, fixedrange: true };
    }
    if (yaxis?.ticktext) {
      parts.rows = ["dv-row-names", box(0, margin.t, margin.l - 5, down), labels(yaxis, down)];
      parts.down = ["dv-title dv-upright", box(0, margin.t, 16, down), yaxis.title.text];
      layout.yaxis = { visible: false, fixedrange: true, range: yaxis.range, autorange: yaxis.autorange };
    }
    const [{ colorscale, zmin: low, zmax: high } = {}] = data;
    if (colorscale) {
      const ticks = scaleTicks({ low, high, stops: colorscale.map(([stop]) => stop) });
      const ramp = `background-image:linear-gradient(0deg,${colorscale.map(([, colour]) => colour)})`;
      const place = box(width - margin.r + 8, margin.t, margin.r - 8, down);
      parts.scale = ["dv-scale", `${place};${ramp}`, ticks.map((tick) => `<span>${tick}</span>`).join("")];
      data[0].showscale = false;
    }
    for (const [name, [className, style, html]] of Object.entries(parts)) {
      if (!this.#shown.has(name)) this.#shown.set(name, this.root.appendChild(element("div")));
      const part = Object.assign(this.#shown.get(name), { className, style });
      if (part.html !== html) part.innerHTML = part.html = html;
    }
    return [margin.l, margin.t, across, down];
  }
}
