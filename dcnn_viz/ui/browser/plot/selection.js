// What is selected on the plot. A click shows at once, and Python's word counts from when it has answered.

export class Selection {
  edge = null; // {source, target} by id, so that it outlives a change of geometry
  clicked = undefined; // an id

  constructor(view) {
    this.view = view;
  }

  get edgeNumber() {
    if (!this.edge) return -1;
    const { ids, ends } = this.view.sketch;
    const [source, target] = [this.edge.source, this.edge.target].map((id) => ids.indexOf(id));
    return ends.findIndex((end, i) => i % 2 === 0 && end === source && ends[i + 1] === target) / 2;
  }

  get thing() {
    const { sketch, data } = this.view;
    const edge = this.edgeNumber;
    if (edge >= 0) return { edge };
    const node = this.clicked === undefined ? -1 : sketch.ids.indexOf(this.clicked);
    if (node >= 0) return { node };
    return data.selected < 0 ? null : sketch.thingOf(data.selected);
  }

  #endIds(edge) {
    const { sketch } = this.view;
    const [source, target] = sketch.endsOf(edge).map((node) => sketch.ids[node]);
    return { source, target };
  }

  select(thing) {
    const { view } = this;
    this.edge = view.data.editing && thing?.edge !== undefined ? this.#endIds(thing.edge) : null;
    const id = thing ? view.sketch.idOf(thing) : undefined;
    if (id !== undefined) view.channel.send("select", { id: (this.clicked = id) });
    view.refresh();
  }

  remove(thing = this.thing) {
    const { view } = this;
    if (!thing) return;
    if (thing.edge === undefined) view.act("remove", { id: view.sketch.ids[thing.node] });
    else view.act("unlink", this.#endIds(thing.edge));
    this.edge = null;
    view.refresh();
  }
}
