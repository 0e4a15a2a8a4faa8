// Keeps the browser's copy in step with the session, and brings it to a new one. See ui/state/browser_copy.py.

import { mountable } from "../channel.js";
import * as store from "./store.js";
import { tab } from "./tab.js";

const POLL_EVERY = 350;
const REST_BEFORE_FETCHING = 400;
const PIECE = 4 * 2 ** 20; // characters of base64

class Outdated extends Error {}

// There is one for the tab, however often its component is mounted. It tells of a "change" to what is stored.
class Copy extends EventTarget {
  state = "kept"; // or "keeping" while a large part comes, or "failed"
  #written = new Map(); // each record as it was last stored, by its token
  #refused = new Set(); // the contents for which storage was full or forbidden
  #blobs = new Map(); // parts that have come and are not stored yet
  #others = new BroadcastChannel("dcnn-viz");

  constructor() {
    super();
    this.#others.onmessage = () => this.dispatchEvent(new Event("change"));
    addEventListener("beforeunload", (event) => this.state !== "kept" && event.preventDefault());
    setInterval(() => (this.data?.busy || this.data?.packing) && !this.channel.pending.length && this.channel.send("poll"), POLL_EVERY);
  }

  update(data, channel) {
    const before = this.data;
    Object.assign(this, { data, channel });
    if (!before) this.#run();
    else if (data.session !== before.session) channel.pending = [];
    else if (data.session === tab.left?.earlier) {
      if (data.picture_requests > before.picture_requests) document.dispatchEvent(new Event("dv-save-picture"));
      this.#notePlace();
    }
    this.onUpdate?.();
  }

  open({ token, tab: owner }) {
    this.channel.send("open", { token, tab: owner === tab.id ? null : owner });
  }

  // Work that is still open is stored again only when its graph or run changes.
  async forget(records) {
    tab.forgotten.push(...records.map(store.contentOf));
    await store.remove(records.map(store.contentOf));
    this.#tell(this.state);
  }

  async #run() {
    for (;;) {
      const { data } = this;
      try {
        if (data.session !== this.session) await this.#resume();
        await this.#storeAll();
        if (this.data.wanted) await this.#restore(this.data.wanted);
        this.#notePlace();
      } catch (error) {
        if (!(error instanceof Outdated)) throw error;
      }
      await this.#until(() => this.data !== data).catch(() => {});
    }
  }

  #notePlace() {
    tab.left = { earlier: this.data.session, ...this.data.place, was_busy: this.data.busy };
  }

  async #until(isDone) {
    const { session } = this.data;
    while (!isDone()) {
      await new Promise((resolve) => (this.onUpdate = resolve));
      if (this.data.session !== session) throw new Outdated();
    }
  }

  #confirmed(event) {
    return this.#until(() => this.data.confirmed >= event.number);
  }

  async #resume() {
    this.session = this.data.session;
    if (tab.left) await this.#confirmed(this.channel.send("resume", tab.left));
  }

  // The server says what is wrong with a record whose parts could not all be read.
  async #restore(wanted) {
    const { record = null, blobs } = await store.get(wanted.token, wanted.tab ?? tab.id).catch(() => ({ blobs: [] }));
    let unconfirmed = 0;
    for (const [part, blob] of blobs) {
      for (let start = 0; start < blob?.size; start += PIECE) {
        const text = await blob.slice(start, start + PIECE).text().catch(() => "");
        const event = this.channel.send("piece", { part, is_first: start === 0, text });
        if ((unconfirmed += text.length) < PIECE) continue;
        await this.#confirmed(event);
        if (this.data.wanted?.token !== wanted.token) return;
        unconfirmed = 0;
      }
    }
    await this.#confirmed(this.channel.send("restore", { record }));
  }

  async #storeAll() {
    const { records } = this.data;
    for (const record of records.toReversed()) {
      const [text, content] = [JSON.stringify(record), store.contentOf(record)];
      if (this.#written.get(record.token) === text || this.#refused.has(content) || tab.forgotten.includes(content)) continue;
      try {
        await this.#store(record);
      } catch (error) {
        if (error instanceof Outdated) throw error;
        this.#refused.add(content);
      }
      this.#written.set(record.token, text);
      this.#tell(this.state);
    }
    this.#blobs.clear();
    if (this.state === "keeping") this.channel.send("fetch", { part: null });
    const state = records.some((record) => this.#refused.has(store.contentOf(record))) ? "failed" : "kept";
    if (state !== this.state) this.#tell(state);
  }

  async #store(record) {
    for (const id of store.partsOf(record)) if (id in this.data) this.#blobs.set(id, new Blob([this.data[id]]));
    for (let missing; (missing = await store.put({ ...record, tab: tab.id }, this.#blobs)).length; ) {
      this.#tell("keeping");
      await new Promise((resolve) => setTimeout(resolve, REST_BEFORE_FETCHING));
      for (const id of missing) this.#blobs.set(id, await this.#fetch(id));
    }
  }

  async #fetch(part) {
    const isOffered = () => this.data.records.some((record) => store.partsOf(record).includes(part));
    const texts = [];
    for (let piece; !piece?.is_last; texts.push(new Blob([piece.text]))) {
      const hasCome = () => this.data.piece?.part === part && this.data.piece.number === texts.length;
      if (isOffered()) this.channel.send("fetch", { part, piece: texts.length });
      await this.#until(() => hasCome() || !isOffered());
      if (!hasCome()) throw new Outdated();
      piece = this.data.piece;
      if (!piece.text) throw new Error("The server has no memory to pack it.");
    }
    return new Blob(texts);
  }

  #tell(state) {
    this.state = state;
    this.dispatchEvent(new Event("change"));
    this.#others.postMessage(null);
  }
}

export const copy = new Copy();

export default mountable(
  class {
    constructor(parent, channel) {
      this.update = (data) => copy.update(data, channel);
    }

    close() {}
  },
);
