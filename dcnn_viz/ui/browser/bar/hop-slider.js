// The Hops slider and its Play button. Each step shows at once, and Python is told when the hand rests.

import { element, iconButton, setIcon } from "../dom.js";
import { plotly } from "../preload.js";
import { hops } from "../time/hops.js";
import { Animation, eased, isMotionReduced } from "../time/motion.js";

const REST = 250; // milliseconds
const [STEP_SECONDS, HOP_SECONDS, LONGEST_SWEEP] = [0.7, 1.4, 12];

let hasOpened = false;

export class HopSlider {
  animation = new Animation();
  isPlaying = false;

  constructor(channel) {
    this.channel = channel;
    this.toggle = iconButton("play", "Play", () => (this.isPlaying ? this.#stopAt(Math.round(hops.position)) : this.#play()));
    this.slider = element("input", { type: "range", min: 0, id: "dv-hops", oninput: () => this.#slide() });
    this.slider.onchange = () => this.#tellAfter(0);
    this.label = element("label", { htmlFor: "dv-hops" });
    this.value = element("b", { ariaHidden: true });
    this.root = element("div", { className: "dv-hops" }, this.toggle, this.label, this.slider, this.value);
  }

  close() {
    this.animation.stop();
    clearTimeout(this.timer);
  }

  // `subject` names what is diffused. A sweep ends when it changes.
  update({ label, meaning, most, count, resting, can_play: canPlay, plays_at_first: playsAtFirst, subject }) {
    this.label.textContent = this.slider.ariaLabel = label;
    this.root.title = meaning;
    this.slider.max = most;
    this.toggle.hidden = !canPlay;
    if (this.timer || this.channel.pending.some((event) => event.type === "hops")) return;
    const isSame = count === hops.count && resting === hops.resting && subject === this.subject;
    this.subject = subject;
    this.slider.value = this.value.textContent = count;
    if (!isSame) this.#setPlaying(false);
    if (!isSame || hops.isAhead) this.#set({ count, resting, isAhead: false, ...(!isSame && { position: resting, flow: null }) });
    if (!hasOpened && playsAtFirst && !isMotionReduced()) this.#play();
    hasOpened = true;
  }

  #set(changes) {
    document.body.classList.toggle("dv-ahead", changes.isAhead);
    hops.move(changes);
  }

  #slide() {
    const count = (this.value.textContent = +this.slider.value);
    const isFurther = count > hops.count;
    this.#setPlaying(false);
    this.#set({ count, resting: count, position: count, flow: null, isAhead: true });
    this.#tellAfter(REST);
    if (!isFurther || this.toggle.hidden || isMotionReduced()) return;
    let share = 0;
    this.animation.start((seconds) => {
      share += seconds / STEP_SECONDS;
      hops.move({ flow: share < 1 ? { hop: count - 1, share } : null });
      return share < 1;
    });
  }

  // Never before the next paint, which a rerun would hold up.
  #tellAfter(milliseconds) {
    clearTimeout(this.timer);
    const tell = () => {
      if (this.timer !== timer) return;
      this.timer = null;
      this.channel.send("hops", { hops: hops.count });
    };
    const timer = (this.timer = setTimeout(() => requestAnimationFrame(() => setTimeout(tell)), milliseconds));
  }

  #setPlaying(isPlaying) {
    this.animation.stop();
    this.isPlaying = isPlaying;
    setIcon(this.toggle, ...(isPlaying ? ["pause", "Pause"] : ["play", "Play"]));
  }

  #stopAt(position) {
    this.#setPlaying(false);
    hops.move({ position, flow: null });
  }

  // Goes on from a pause, and otherwise starts at hop 0.
  async #play() {
    let time = hops.position === hops.resting || hops.position === hops.count ? 0 : hops.position;
    const secondsEach = Math.min(HOP_SECONDS, LONGEST_SWEEP / hops.count);
    this.#setPlaying(true);
    hops.move({ position: time, flow: null });
    time -= 0.3; // a moment to see where the weight starts
    const start = hops.position;
    await plotly;
    if (!this.isPlaying) return;
    this.animation.start((seconds) => {
      time += seconds / secondsEach;
      const [hop, share] = [Math.floor(time), time % 1];
      if (time >= hops.count) return this.#stopAt(hops.resting);
      if (time < start) return true;
      if (isMotionReduced()) hops.move({ position: Math.round(time) });
      else hops.move({ position: hop + eased(share, 0.35, 0.85), flow: { hop, share } });
      return true;
    });
  }
}
