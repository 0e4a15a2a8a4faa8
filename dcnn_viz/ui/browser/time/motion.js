// What every animation shares.

import { clamp } from "../dom.js";

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

export const isMotionReduced = () => reduced.matches;

// From 0 to 1 as `value` goes from `start` to `end`, gently at both ends.
export function eased(value, start = 0, end = 1) {
  const share = clamp((value - start) / (end - start), 0, 1);
  return share * share * (3 - 2 * share);
}

// One animation at a time.
export class Animation {
  // `step` gets the seconds since the last frame, and returns whether to go on. A stall skips no more than a moment.
  start(step) {
    this.stop();
    let before = performance.now();
    const advance = (now) => {
      const seconds = clamp((now - before) / 1000, 0, 0.25);
      before = now;
      this.request = requestAnimationFrame(advance);
      if (!step(seconds)) this.stop();
    };
    this.request = requestAnimationFrame(advance);
  }

  stop() {
    cancelAnimationFrame(this.request);
  }
}
