// The graph plot: it ties together the sketch, the camera, the player and the tools. See ui/plot/graph_view.py.

import { Camera } from "./camera.js";
import { mountable } from "../channel.js";
import { brief, element, iconButton } from "../dom.js";
import { themeOf } from "../theme.js";
import { Drawing } from "../canvas/drawing.js";
import { listen } from "./gestures.js";
import { describe, legend, looks } from "../canvas/paint.js";
import { Player } from "../time/player.js";
import { playhead } from "../time/playhead.js";
import { Sketch } from "./sketch.js";
import { savePicture } from "./snapshot.js";
import { Tools } from "./tools.js";

class GraphView {
  camera = new Camera();
  drawing = new Drawing(this.camera);
  closing = new AbortController();
  pickedEdge = null; // {source, target} by id, so that it outlives a change of geometry

  constructor(parent, channel) {
    this.channel = channel;
    this.tools = new Tools(this);
    this.player = new Player((film) => {
      if (film.report_end && this.reported !== film.id) this.channel.send("replayed");
      this.reported = film.id;
    });
    const move = (change) => () => {
      change();
      this.redraw(true);
    };
    this.undo = iconButton("undo", "Undo", () => this.act("undo"));
    this.redo = iconButton("redo", "Redo", () => this.act("redo"));
    const corner = element(
      "div",
      { className: "dv-corner" },
      this.undo,
      this.redo,
      iconButton("plus", "Zoom in", move(() => this.camera.zoom(1.5))),
      iconButton("minus", "Zoom out", move(() => this.camera.zoom(1 / 1.5))),
      iconButton("fit", "Fit the graph", move(() => this.camera.fit(this.sketch))),
      iconButton("save", "Save the plot as PNG", () => this.#save()),
    );
    this.tip = element("div", { className: "dv-tip", hidden: true });
    this.note = element("div", { className: "dv-note" });
    this.legend = element("div", { className: "dv-legend" });
    this.stage = element("div", { className: "dv-stage", tabIndex: 0, role: "group" });
    this.stage.append(this.drawing.back, this.drawing.front, this.tools.root, corner, this.note, this.tip);
    const bar = element("div", { className: "dv-bar" }, this.player.root, this.tools.hint);
    this.root = element("div", { className: "dv-graph" }, this.stage, bar, this.legend);
    parent.append(this.root);

    listen(this);
    const { signal } = this.closing;
    playhead.addEventListener("move", () => this.redraw(), { signal });
    document.addEventListener("dv-save-picture", () => this.#save(), { signal });
    this.resizing = new ResizeObserver(([{ contentRect }]) => this.#resize(contentRect));
    this.resizing.observe(this.stage);
    // Lets a browser test find a node on the canvas.
    this.root.locate = (id) => this.drawing.points[this.sketch.ids.indexOf(id)];
  }

  close() {
    this.closing.abort();
    this.resizing.disconnect();
    this.player.load(null);
  }

  #save() {
    savePicture(this.drawing, this.legend, () => {
      this.needsPlacing = true;
      this.#draw();
    });
  }

  #resize({ width, height }) {
    Object.assign(this.camera, { width, height });
    if (!this.sketch || !width) return;
    if (!this.camera.touched) this.camera.fit(this.sketch);
    this.#focus(true);
    this.redraw(true);
  }

  update(data) {
    const theme = themeOf(this.root);
    const isNewSketch = data.geometry !== this.data?.geometry || data.confirmed !== this.data.confirmed;
    const needsPlacing = data.geometry !== this.data?.geometry || theme !== this.theme || this.previewed;
    const isNewFocus = String(data.focus) !== String(this.data?.focus);
    Object.assign(this, { data, theme, previewed: this.channel.pending.length > 0 });
    if (isNewSketch) this.sketch = new Sketch(data.geometry, this.channel.pending);
    if (data.framing !== this.framing) {
      Object.assign(this, { framing: data.framing, pickedEdge: null, viewBeforeFocus: null });
      this.tools.brush = undefined;
      this.camera.fit(this.sketch);
    }
    if (!data.editing) this.pickedEdge = null;
    if (isNewFocus) this.#focus();
    if (!this.channel.pending.length) this.clicked = undefined;
    this.undo.disabled = !data.can_undo;
    this.redo.disabled = !data.can_redo;
    this.stage.style.setProperty("--around", `${data.around}px`); // the height that the rest of the page needs
    this.note.textContent = data.note;
    this.stage.ariaLabel = data.description;
    this.player.load(data.film);
    this.refresh(needsPlacing || isNewFocus);
    this.#draw();
  }

  // Zooms to the items that an explanation names, and back out when it closes.
  #focus(afterResize) {
    const { camera, sketch } = this;
    const nodes = this.data.focus.flatMap((item) => (item < sketch.count ? [item] : sketch.endsOf(item - sketch.count)));
    if (nodes.length) {
      if (!afterResize || !camera.touched) this.viewBeforeFocus ??= camera.view;
      const view = camera.around(sketch, nodes);
      Object.assign(camera, view, { scale: Math.max(camera.fitted, Math.min(view.scale * 0.8, 60)) });
    } else {
      Object.assign(camera, this.viewBeforeFocus);
      this.viewBeforeFocus = null;
    }
  }

  get paint() {
    return this.data.editing && this.tools.name === "Paint" ? this.data.labels : this.data.paint;
  }

  refresh(needsPlacing) {
    this.tools.refresh();
    this.legend.replaceChildren(...legend(this.paint, this.theme));
    this.redraw(needsPlacing);
  }

  redraw(needsPlacing = false) {
    this.needsPlacing ||= needsPlacing;
    this.request ??= requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    cancelAnimationFrame(this.request);
    this.request = null;
    if (!this.sketch || !this.camera.width) return;
    if (this.needsPlacing) this.drawing.place(this.sketch, this.theme);
    this.drawing.sketch = this.sketch;
    this.needsPlacing = false;
    const { lit_edges: litEdges, tags } = this.data;
    const marks = { selected: this.selected(), litEdges, tags, trail: this.trail };
    this.drawing.colour(looks(this.paint, playhead.position, this.theme), marks);
    if (this.hovered) this.hover(this.drawing.pick(this.hovered, this.picksEdges), this.hovered);
    this.root.dataset.shows = this.data.description;
  }

  act(type, details = {}) {
    this.channel.send(type, details);
    this.sketch.preview({ type, ...details });
    if (type === "add") this.clicked = details.id;
    this.camera.touched = this.previewed = true;
    // A gesture that follows at once must find the new node, so this cannot wait for the next frame.
    if (details.at || type === "link") this.drawing.place(this.sketch, this.theme);
    this.redraw();
  }

  pickedEdgeNumber() {
    if (!this.pickedEdge) return -1;
    const [source, target] = [this.pickedEdge.source, this.pickedEdge.target].map((id) => this.sketch.ids.indexOf(id));
    return this.sketch.ends.findIndex((end, i) => i % 2 === 0 && end === source && this.sketch.ends[i + 1] === target) / 2;
  }

  selected() {
    const edge = this.pickedEdgeNumber();
    if (edge >= 0) return { edge };
    const node = this.sketch.ids.indexOf(this.clicked);
    if (node >= 0) return { node };
    return this.data.selected < 0 ? null : this.sketch.thingOf(this.data.selected);
  }

  #endIds(edge) {
    const [source, target] = this.sketch.endsOf(edge).map((node) => this.sketch.ids[node]);
    return { source, target };
  }

  select(thing) {
    this.pickedEdge = this.data.editing && thing?.edge !== undefined ? this.#endIds(thing.edge) : null;
    const id = thing ? this.sketch.idOf(thing) : undefined;
    if (id !== undefined) this.channel.send("select", { id: (this.clicked = id) });
    this.refresh();
  }

  remove(thing) {
    if (thing.edge === undefined) this.act("remove", { id: this.sketch.ids[thing.node] });
    else this.act("unlink", this.#endIds(thing.edge));
    this.pickedEdge = null;
    this.refresh();
  }

  removeSelected() {
    const thing = this.selected();
    if (thing) this.remove(thing);
  }

  get picksEdges() {
    return this.data.editing || this.sketch.geometry.ids.length > this.sketch.count;
  }

  hover(thing, point) {
    this.hovered = thing && point;
    this.tip.hidden = !thing;
    this.drawing.front.style.cursor = thing ? "pointer" : this.data?.editing && this.tools.name !== "Move" ? "crosshair" : "grab";
    if (!thing) return;
    const lines = describe(this.paint, playhead.position, this.sketch.itemOf(thing));
    if (thing.edge !== undefined) lines.push(`Weight: ${brief(this.sketch.geometry.weights[thing.edge] ?? 1, 4)}`);
    this.tip.replaceChildren(element("b", {}, this.sketch.nameOf(thing)), ...lines.map((line) => element("div", {}, line)));
    const [left, top] = point;
    const shift = (isFar) => (isFar ? "calc(-100% - 12px)" : "12px");
    this.tip.style.cssText = `left:${left}px;top:${top}px;translate:${shift(left > this.camera.width / 2)} ${shift(top > this.camera.height / 2)}`;
  }
}

export default mountable(GraphView);
