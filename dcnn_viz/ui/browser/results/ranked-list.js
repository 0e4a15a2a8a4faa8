// The ranked list of predictions, whose rows select their example. See ui/tabs/explain/ranked.py.

import { mountable } from "../channel.js";
import { element } from "../dom.js";
import { cell, percent } from "./parts.js";

class RankedList {
  constructor(parent, channel) {
    this.channel = channel;
    this.root = element("div", { className: "dv-ranked", role: "group", ariaLabel: "Ranked list" });
    this.root.onkeydown = (event) => {
      const next = event.target[{ ArrowUp: "previousElementSibling", ArrowDown: "nextElementSibling" }[event.key]];
      if (!next) return;
      event.preventDefault();
      next.focus();
    };
    parent.append(this.root);
  }

  close() {}

  update({ listing, selected }) {
    if (listing !== this.listing) {
      this.listing = listing;
      this.rows = listing.rows.map((row) => this.#row(row));
      this.root.replaceChildren(element("header", {}, ...listing.headings.map((words) => cell(words))), ...this.rows);
      this.root.scrollTop = 0;
    }
    this.#mark(selected);
  }

  // The list is one stop of the Tab key.
  #mark(selected) {
    const stop = this.rows.find((row) => row.value === selected) ?? this.rows[0];
    for (const row of this.rows) {
      row.ariaPressed = row.value === selected;
      row.tabIndex = row === stop ? 0 : -1;
    }
  }

  #row({ id, name, predicted, colour, probability, label, split, reasons }) {
    const swatch = element("i", { className: "dv-swatch" });
    swatch.style.background = colour;
    const verdict = label ? `${label === predicted ? "✓" : "✕"} ${label}` : "–";
    const onclick = () => {
      this.#mark(id);
      this.channel.send("choose", { id });
    };
    return element(
      "button",
      { type: "button", value: id, onclick },
      element("b", {}, name),
      cell(swatch, predicted),
      cell(percent(probability)),
      cell(verdict, element("em", {}, split && ` ${split}`)),
      element("small", {}, reasons),
    );
  }
}

export default mountable(RankedList);
