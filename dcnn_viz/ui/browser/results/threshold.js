// The validation precision-recall curve, with the threshold as a handle on it. See ui/tabs/train/threshold.py.

import { mountable } from "../channel.js";
import { element } from "../dom.js";
import { cell, percent, svg } from "./parts.js";

const TICKS = [0, 0.5, 1];

class Threshold {
  constructor(parent, channel) {
    this.line = svg("path", { class: "dv-curve-line" });
    this.handle = element("i");
    const grid = svg("path", { d: TICKS.map((at) => `M0,${at}H1M${at},0V1`).join("") });
    const drawing = svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, grid, this.line);
    const axis = (name, className) => element("div", { className }, cell("0%"), cell(name), cell("100%"));
    this.area = element("div", { className: "dv-curve-area", role: "slider", ariaLabel: "Threshold", tabIndex: 0 }, drawing, this.handle);
    Object.assign(this.area, { ariaValueMin: 0, ariaValueMax: 1 });
    this.caption = element("p");
    parent.append(element("div", { className: "dv-curve" }, axis("precision", "dv-curve-y"), this.area, axis("recall", "dv-curve-x"), this.caption));

    const settle = () => {
      if (this.moved) channel.send("move", { threshold: this.curve.threshold[this.place] });
      this.moved = false;
    };
    this.area.onpointerdown = (event) => {
      this.area.setPointerCapture(event.pointerId);
      this.#move(this.#nearest(event));
    };
    this.area.onpointermove = (event) => this.area.hasPointerCapture(event.pointerId) && this.#move(this.#nearest(event));
    this.area.onkeydown = (event) => {
      // The handle goes where the arrow points: a higher threshold lies up and to the left.
      const step = { ArrowRight: -1, ArrowDown: -1, ArrowLeft: 1, ArrowUp: 1, PageDown: -10, PageUp: 10 }[event.key];
      if (!step) return;
      event.preventDefault();
      if (this.place + step in this.curve.threshold) this.#move(this.place + step);
    };
    this.area.onlostpointercapture = this.area.onkeyup = settle;
    this.channel = channel;
  }

  close() {}

  update({ curve, place, rare }) {
    if (this.moved || this.channel.pending.length) return; // the hand is ahead of Python
    Object.assign(this, { curve, rare });
    this.line.setAttribute("d", `M${curve.recall.map((recall, i) => [recall, 1 - curve.precision[i]]).join("L")}`);
    this.#show(place);
  }

  #nearest({ clientX, clientY }) {
    const { left, bottom, width, height } = this.area.getBoundingClientRect();
    const { precision, recall } = this.curve;
    const distances = recall.map((x, i) => Math.hypot(left + x * width - clientX, bottom - precision[i] * height - clientY));
    return distances.indexOf(Math.min(...distances));
  }

  #move(place) {
    this.moved = true;
    this.#show(place);
  }

  #show(place) {
    this.place = place;
    const [needed, precision, recall] = ["needed", "precision", "recall"].map((name) => this.curve[name][place]);
    this.handle.style.cssText = `left: ${percent(recall)}; bottom: ${percent(precision)}`;
    const rule = `Predict ${this.rare} above a probability of ${percent(needed)}.`;
    const effect = `On validation, that finds ${percent(recall)} of them, and ${percent(precision)} of those flagged are right.`;
    this.caption.replaceChildren(element("b", {}, rule), " ", effect);
    Object.assign(this.area, { ariaValueNow: needed, ariaValueText: this.caption.textContent });
  }
}

export default mountable(Threshold);
