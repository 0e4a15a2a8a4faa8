// The bar of epochs under the plot, which moves the playhead.

import { clamp, element, iconButton, setIcon } from "../dom.js";
import { Animation, isMotionReduced } from "./motion.js";
import { playhead } from "./playhead.js";

export class Player {
  animation = new Animation();
  playing = false;

  constructor(onEnd) {
    this.onEnd = onEnd;
    const seek = (where) => () => this.seek(where());
    this.toggle = iconButton("play", "Play", () => (this.playing ? this.seek(Math.round(playhead.position)) : this.play()));
    this.slider = element("input", { type: "range", min: 0, step: "any", oninput: seek(() => +this.slider.value) });
    this.slider.onchange = seek(() => Math.round(this.slider.value));
    this.slider.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      this.seek(Math.round(playhead.position) + step);
    };
    this.label = element("span", { className: "dv-tick" });
    this.root = element(
      "div",
      { className: "dv-player", hidden: true },
      iconButton("reset", "Reset", seek(() => 0)),
      this.toggle,
      iconButton("step", "Step", seek(() => Math.floor(playhead.position) + 1)),
      iconButton("end", "Skip to the end", seek(() => Infinity)),
      this.slider,
      this.label,
    );
  }

  get last() {
    return this.film.ticks.length - 1;
  }

  // `film` is {id, name, ticks, start, autoplay, live, pace}; while it is live, more ticks will follow.
  load(film) {
    const isNew = film?.id !== this.film?.id;
    const wasLive = this.film?.live;
    this.film = film;
    this.root.hidden = !film;
    playhead.id = film?.id;
    if (!film) {
      this.playing = false;
      playhead.position = 0;
      return;
    }
    this.slider.max = this.last;
    this.slider.ariaLabel = film.name;
    if (isNew) {
      this.seek(film.start);
      if (film.autoplay) isMotionReduced() ? this.seek(Infinity) : this.play();
    } else if (this.skipping) this.seek(Infinity);
    else if (wasLive) this.#show(playhead.position);
  }

  seek(position) {
    this.playing = false;
    this.skipping = position === Infinity && this.film.live;
    this.#show(position);
  }

  play() {
    if (playhead.position >= this.last && !this.film.live) playhead.position = 0;
    this.playing = true;
    this.skipping = false;
    let { position } = playhead;
    this.#show(position);
    this.animation.start((seconds) => {
      if (!this.playing) return false;
      // The first ticks change the most, so they go slowest, and a long film speeds up to end in about ten seconds.
      position = Math.min(position + seconds * this.film.pace * (1 + Math.min(position / 6, this.last / 25)), this.last);
      this.playing = position < this.last || this.film.live;
      this.#show(isMotionReduced() ? Math.floor(position) : position);
      return true;
    });
  }

  #show(position) {
    playhead.position = this.slider.value = clamp(position, 0, this.last);
    this.label.textContent = this.slider.ariaValueText = this.film.ticks[Math.round(playhead.position)];
    setIcon(this.toggle, ...(this.playing ? ["pause", "Pause"] : ["play", "Play"]));
    playhead.dispatchEvent(new Event("move"));
    if (playhead.position >= this.last && !this.film.live) this.onEnd(this.film);
  }
}
