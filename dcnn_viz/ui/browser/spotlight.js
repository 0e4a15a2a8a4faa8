// Outlines what a step of a lesson points at, and scrolls there once it is on the page. See ui/lessons/lessons.py.

import { mountable } from "./channel.js";
import { element } from "./dom.js";
import { isMotionReduced } from "./time/motion.js";

const ENOUGH = 160; // pixels of a target that count as having it in view
const CHECK_EVERY = 150; // milliseconds

class Spotlight {
  style = element("style");

  constructor(parent) {
    parent.append(this.style);
  }

  close() {
    clearInterval(this.timer);
  }

  update({ selector, step }) {
    if (step === this.step) return;
    this.step = step;
    this.style.textContent = `${selector} { outline: 2px dashed #e69f00; outline-offset: 3px; border-radius: 6px; }`;
    this.close();
    let last;
    this.timer = setInterval(() => {
      const target = document.querySelector(selector);
      const box = target?.getBoundingClientRect();
      // The page is still being laid out for as long as the target moves.
      const [before, now] = [last, (last = box?.height && `${box.top} ${box.height}`)];
      if (!now || now !== before) return;
      this.close();
      const card = Math.max(document.querySelector(".st-key-lesson-card").getBoundingClientRect().bottom, 0);
      if (box.top >= card && box.top + Math.min(box.height, ENOUGH) <= innerHeight) return;
      target.style.scrollMargin = `${card + 12}px 0 12px`;
      target.scrollIntoView({ block: "nearest", behavior: isMotionReduced() ? "instant" : "smooth" });
    }, CHECK_EVERY);
  }
}

export default mountable(Spotlight);
