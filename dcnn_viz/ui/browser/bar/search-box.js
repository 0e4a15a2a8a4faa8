// A box that lists the names that match what is typed. Python looks up whatever is entered, listed or not.

import { clamp, element } from "../dom.js";

const MOST_LISTED = 100;

export class SearchBox {
  matches = [];
  active = -1;

  constructor(label, find) {
    this.find = find;
    const id = `dv-${label.toLowerCase()}`;
    this.input = element("input", { id, role: "combobox", ariaLabel: label, autocomplete: "off", spellcheck: false });
    this.input.setAttribute("aria-controls", `${id}-list`);
    this.list = element("div", { id: `${id}-list`, role: "listbox", ariaLabel: `${label} matches` });
    this.remark = element("small");
    this.menu = element("div", { className: "dv-menu", onmousedown: (event) => event.preventDefault() }, this.list, this.remark);
    this.problem = element("div", { className: "dv-menu dv-problem", role: "alert", hidden: true });
    const field = element("div", {}, this.input, this.menu, this.problem);
    this.root = element("div", { className: "dv-search" }, element("label", { htmlFor: id }, label), field);
    this.#close();

    this.input.onfocus = () => this.input.select();
    this.input.onclick = () => {
      if (!this.menu.hidden) return;
      this.input.select();
      this.#open("");
    };
    this.input.oninput = () => this.#open(this.input.value);
    this.input.onkeydown = (event) => this.#press(event);
    this.input.onblur = () => this.#giveUp();
  }

  // `options` is {ids, captions}, and may be the first few of `total`.
  update({ caption, meaning, total, problem }, options, isAwaited) {
    Object.assign(this, { caption, total, options });
    this.input.title = meaning;
    if (isAwaited || !this.menu.hidden) return;
    const hasFailed = !!problem && this.isEntered && document.activeElement === this.input;
    this.problem.hidden = !hasFailed;
    this.problem.textContent = hasFailed ? problem : "";
    if (!hasFailed && this.input.value !== caption) this.input.value = caption;
  }

  #open(text) {
    const { ids, captions } = this.options;
    const wanted = text.trim().toLowerCase();
    const isExact = (place) => ids[place].toLowerCase() === wanted || captions[place].toLowerCase() === wanted;
    const found = [...ids.keys()].filter((place) => isExact(place) || captions[place].toLowerCase().includes(wanted));
    const merit = (place) => 2 * isExact(place) + captions[place].toLowerCase().startsWith(wanted);
    this.matches = found.sort((one, other) => merit(other) - merit(one)).slice(0, MOST_LISTED);
    const option = (place, rank) =>
      element("div", { role: "option", id: `${this.list.id}-${rank}`, onclick: () => this.#enter(ids[place]) }, captions[place]);
    this.list.replaceChildren(...this.matches.map(option));
    if (this.total > ids.length) this.remark.textContent = `Type any of ${this.total.toLocaleString("en")}, and press Enter.`;
    else if (found.length > MOST_LISTED) this.remark.textContent = `Type to search all ${found.length.toLocaleString("en")}.`;
    else this.remark.textContent = found.length ? "" : "Nothing matches.";
    this.isEntered = this.menu.hidden = false;
    this.input.ariaExpanded = this.problem.hidden = true;
    this.#activate(-1);
  }

  #close() {
    this.menu.hidden = true;
    this.input.ariaExpanded = false;
    this.list.replaceChildren();
    this.#activate(-1);
  }

  #giveUp() {
    this.#close();
    this.isEntered = false;
    this.problem.hidden = true;
    this.input.value = this.caption;
  }

  #activate(rank) {
    this.active = rank;
    [...this.list.children].forEach((option, each) => (option.ariaSelected = each === rank));
    this.list.children[rank]?.scrollIntoView({ block: "nearest" });
    this.input.setAttribute("aria-activedescendant", this.list.children[rank]?.id ?? "");
  }

  #enter(text) {
    this.#close();
    this.isEntered = true;
    this.find(text);
  }

  #press(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      if (this.menu.hidden) this.#open("");
      this.#activate(clamp(this.active + step, 0, this.matches.length - 1));
    } else if (event.key === "Escape") this.#giveUp();
    else if (event.key === "Enter" && !this.menu.hidden) {
      const text = this.active < 0 ? this.input.value : this.options.ids[this.matches[this.active]];
      if (text.trim()) this.#enter(text);
    }
  }
}
