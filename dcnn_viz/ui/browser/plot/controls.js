// The buttons and switches in the corners of the plot.

import { element, iconButton } from "../dom.js";

function switchOf(label, title, onchange) {
  const input = element("input", { type: "checkbox", role: "switch", onchange });
  return Object.assign(element("label", { className: "dv-switch", title }, input, label), { input });
}

const COLOURS = { reach: "Reach", feature: "Feature", label: "Label" };

export class Controls {
  constructor(view) {
    this.view = view;
    const { camera } = view;
    const move = (change) => () => {
      change();
      view.redraw();
    };
    // The selected node comes to the middle, unless the visitor has panned away from it.
    const zoom = (factor) => {
      const [{ projection }, { thing }] = [view.drawing, view.selection];
      const [left, top] = thing ? projection.pointOf(thing) : [];
      if (factor > 1 && projection.shows(left, top) && !camera.touched) camera.pan(camera.width / 2 - left, camera.height / 2 - top);
      camera.zoom(factor);
    };
    this.undo = iconButton("undo", "Undo", () => view.act("undo"));
    this.redo = iconButton("redo", "Redo", () => view.act("redo"));
    this.buttons = element(
      "div",
      { className: "dv-corner" },
      this.undo,
      this.redo,
      iconButton("plus", "Zoom in", move(() => zoom(1.5))),
      iconButton("minus", "Zoom out", move(() => zoom(1 / 1.5))),
      iconButton("fit", "Fit the graph", move(() => camera.fit(view.sketch))),
      iconButton("save", "Save the plot as PNG", () => view.save()),
    );
    this.arrange = switchOf(
      "Arrange by what the network sees",
      "Nodes that the network takes to be alike stand together, whatever their links.",
      ({ target }) => view.channel.send("arrange", { by: target.checked ? "network" : "links" }),
    );
    this.asNodes = switchOf(
      "Draw edges as nodes",
      "Each edge becomes a node that is tied to its two ends, and diffusion runs on that larger graph.",
      () => view.redraw(),
    );
    const choice = ([value, label]) =>
      element("label", {}, element("input", { type: "radio", name: "dv-colour", value, onchange: () => view.channel.send("colour", { by: value }) }), label);
    this.colours = element("div", { className: "dv-choices", role: "radiogroup", ariaLabel: "Colour the graph by" });
    this.colours.append(element("span", {}, "Colour by"), ...Object.entries(COLOURS).map(choice));
    this.switches = element("div", { className: "dv-switches" }, this.colours, this.arrange, this.asNodes);
  }

  get edgesAsNodes() {
    return !this.asNodes.hidden && this.asNodes.input.checked;
  }

  refresh() {
    const { data, channel } = this.view;
    this.undo.disabled = !data.can_undo;
    this.redo.disabled = !data.can_redo;
    this.undo.hidden = this.redo.hidden = !(data.editing || data.can_undo || data.can_redo);
    this.arrange.hidden = !data.can_arrange;
    this.colours.hidden = !data.colour;
    this.asNodes.hidden = !data.has_edge_nodes || data.editing;
    if (channel.pending.length) return;
    this.arrange.input.checked = !!data.seen;
    for (const input of this.colours.querySelectorAll("input")) input.checked = input.value === data.colour;
  }
}
