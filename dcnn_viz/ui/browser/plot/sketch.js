// The drawn nodes and edges: Python's geometry, plus the gestures that it has not confirmed yet.

export class Sketch {
  #bends = null;

  constructor(geometry, pending) {
    this.geometry = geometry;
    this.count = geometry.x.length;
    this.x = [...geometry.x];
    this.y = [...geometry.y];
    this.places = { x: this.x, y: this.y }; // a new object whenever a node or an edge has changed
    this.ids = geometry.ids.slice(0, this.count);
    this.ends = [...geometry.ends];
    this.freeNumber = geometry.free_number;
    pending.forEach((event) => this.preview(event));
  }

  preview({ type, id, at, source, target }) {
    if (type === "add" && !this.ids.includes(id)) {
      this.ids.push(id);
      this.freeNumber = Math.max(this.freeNumber, Number(id) + 1);
    }
    const node = at ? this.ids.indexOf(id) : -1;
    if (node >= 0) [this.x[node], this.y[node]] = at;
    if (type === "link") {
      const ends = [source, target].map((end) => this.ids.indexOf(end));
      if (!ends.includes(-1)) this.ends.push(...ends);
    }
    if (at || type === "link") this.places = { ...this.places };
  }

  get edgeCount() {
    return this.ends.length / 2;
  }

  // An item is a place in the paint: nodes first, then edges where they are rows of the task. -1 is none.
  itemOf({ node, edge }) {
    if (edge === undefined) return node < this.count ? node : -1;
    return this.count + edge < this.geometry.ids.length ? this.count + edge : -1;
  }

  thingOf(item) {
    return item < this.count ? { node: item } : { edge: item - this.count };
  }

  idOf(thing) {
    return thing.edge === undefined ? this.ids[thing.node] : this.geometry.ids[this.itemOf(thing)];
  }

  thingsWith(ids) {
    return ids.map((id) => this.geometry.ids.indexOf(id)).filter((item) => item >= 0).map((item) => this.thingOf(item));
  }

  endsOf(edge) {
    return [this.ends[2 * edge], this.ends[2 * edge + 1]];
  }

  bendOf(edge) {
    return this.geometry.bends?.[edge] ?? 0;
  }

  // The bend of the edge from one node to another.
  bendBetween(source, target) {
    if (!this.#bends) {
      this.#bends = new Map();
      this.geometry.bends?.forEach((bend, edge) => bend && this.#bends.set(String(this.endsOf(edge)), bend));
    }
    return this.#bends.get(`${source},${target}`) ?? 0;
  }

  weightOf(edge) {
    return this.geometry.weights?.[edge] ?? 1;
  }

  nameOf(thing) {
    if (thing.edge === undefined) return (thing.node < this.count && this.geometry.names?.[thing.node]) || this.ids[thing.node];
    return this.endsOf(thing.edge).map((node) => this.nameOf({ node })).join(this.geometry.directed ? " → " : " – ");
  }
}
