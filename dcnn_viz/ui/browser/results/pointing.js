// The parts of a picture that explain themselves in a caption, under the pointer or the keyboard's focus.

import { element } from "../dom.js";

export class Pointing {
  #parts = new Map();
  #lit = [];

  constructor(hint) {
    this.hint = hint;
    this.caption = element("div", { className: "dv-net-caption", role: "status" });
  }

  // `words` gives a formula and a sentence. Pointing at the part lights whatever shares one of its `keys`.
  add(part, step, keys, words) {
    part.setAttribute("role", "img");
    part.setAttribute("aria-label", step);
    part.tabIndex = this.#parts.size ? -1 : 0; // the whole picture is one stop of the Tab key
    this.#parts.set(part, { step, keys, words });
  }

  lightWith(part, keys) {
    this.#lit.push([part, keys]);
  }

  watch(root) {
    this.root = root;
    const partAt = (node) => [...this.#parts.keys()].find((part) => part.contains(node));
    const focused = () => partAt(document.activeElement);
    root.onpointerover = ({ target }) => this.#point(partAt(target) ?? focused());
    root.onpointerleave = () => this.#point(focused());
    for (const part of this.#parts.keys()) {
      part.addEventListener("focus", () => this.#point(part));
      part.addEventListener("blur", () => this.#point());
      part.addEventListener("keydown", (event) => this.#move(part, event));
    }
    this.#point();
  }

  refresh() {
    const [formula, sentence] = this.#parts.get(this.part)?.words() ?? [];
    if (formula) this.caption.replaceChildren(element("b", {}, formula), sentence);
    else if (this.caption.textContent !== this.hint) this.caption.replaceChildren(this.hint);
  }

  #point(part) {
    this.part?.classList.remove("dv-net-pointed");
    this.part = part;
    part?.classList.add("dv-net-pointed");
    const keys = this.#parts.get(part)?.keys ?? [];
    this.root.classList.toggle("dv-net-pointing", Boolean(part));
    for (const [each, own] of this.#lit) each.classList.toggle("dv-net-lit", own.some((key) => keys.includes(key)));
    this.refresh();
  }

  // Left and right go through all the parts, and up and down through those of one step.
  #move(from, event) {
    const way = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!way) return;
    event.preventDefault();
    const inStep = (part) => this.#parts.get(part).step === this.#parts.get(from).step;
    const parts = [...this.#parts.keys()].filter((part) => /Left|Right/.test(event.key) || inStep(part));
    const to = parts.at((parts.indexOf(from) + way) % parts.length);
    from.tabIndex = -1;
    to.tabIndex = 0;
    to.focus();
  }
}
