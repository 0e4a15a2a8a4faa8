// The toolbar of the Edit tab: the tool in hand, its hint and its options.

import { element } from "../dom.js";
import { swatch } from "./legend.js";

const HINTS = {
  Draw: "Click to add a node. Drag between nodes to link them. Click an edge for its weight.",
  Move: "Drag a node to move it, or the background to pan. The Delete key removes what is selected.",
  Paint: "Choose a class, then click, or draw a loop around several.",
  Erase: "Click a node or an edge to remove it.",
};

export class Tools {
  name = "Draw";
  brush = undefined; // a class name, or null to clear labels
  #known = [];

  constructor(view) {
    this.view = view;
    this.buttons = Object.keys(HINTS).map((name) =>
      element("button", { type: "button", title: HINTS[name], onclick: () => this.#choose(name) }, name),
    );
    this.hint = element("div", { className: "dv-hint" });
    this.chips = element("span", { className: "dv-chips" });
    const newClass = element("input", { placeholder: "New class…", ariaLabel: "New class", maxLength: 60 });
    newClass.onchange = () => {
      this.brush = newClass.value.trim() || this.brush;
      newClass.value = "";
      this.refresh();
    };
    this.palette = element("div", { className: "dv-options" }, this.chips, newClass);
    this.weight = element("input", { type: "number", min: 0, step: "any", ariaLabel: "Weight" });
    this.weight.onchange = () => view.act("weigh", { ...view.selection.edge, weight: this.weight.value });
    this.edgeName = element("span");
    const remove = element("button", { type: "button", onclick: () => view.selection.remove() }, "Remove edge");
    this.inspector = element("div", { className: "dv-options" }, this.edgeName, this.weight, remove);
    const row = element("div", { className: "dv-toolrow", role: "toolbar", ariaLabel: "Tools" }, ...this.buttons);
    this.root = element("div", { className: "dv-tools", hidden: true }, row, this.palette, this.inspector);
  }

  #choose(name) {
    this.name = name;
    this.view.selection.edge = null;
    this.view.refresh();
  }

  refresh() {
    const { data, sketch } = this.view;
    this.root.hidden = this.hint.hidden = !data.editing;
    if (!data.editing) return;
    this.buttons.forEach((button) => (button.ariaPressed = button.textContent === this.name));
    this.hint.textContent = HINTS[this.name];
    const edge = this.view.selection.edgeNumber;
    this.inspector.hidden = edge < 0;
    if (edge >= 0) {
      this.edgeName.textContent = `Weight of ${sketch.nameOf({ edge })}`;
      if (document.activeElement !== this.weight) this.weight.value = +sketch.weightOf(edge).toPrecision(6);
    }
    this.palette.hidden = this.name !== "Paint";
    const colours = new Map(data.brushes);
    if (this.brush === undefined) this.brush = data.brushes[0][0];
    if (this.brush !== null && !colours.has(this.brush)) colours.set(this.brush, data.next_colour);
    colours.set(null, "transparent");
    const known = JSON.stringify([...colours]);
    if (known !== this.#known) {
      this.#known = known;
      const chip = ([name, colour]) => {
        const onclick = () => {
          this.brush = name;
          this.refresh();
        };
        return element("button", { type: "button", brush: name, onclick }, swatch(colour), name ?? "no label");
      };
      this.chips.replaceChildren(...[...colours].map(chip));
    }
    for (const chip of this.chips.children) chip.ariaPressed = chip.brush === this.brush;
  }
}
