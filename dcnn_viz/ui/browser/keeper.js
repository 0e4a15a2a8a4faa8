// Keeps the workspace in this tab's sessionStorage, and asks for news while a job runs. See ui/keeper.py.

import { mountable } from "./channel.js";

const PREFIX = `dcnn-viz:${location.pathname}:`;
const POLL_EVERY = 350;

const storedKeys = () => Object.keys(sessionStorage).filter((key) => key.startsWith(PREFIX));

class Keeper {
  written = new Map();

  constructor(parent, channel) {
    this.channel = channel;
    this.timer = setInterval(() => this.data?.busy && !channel.pending.length && channel.send("poll"), POLL_EVERY);
    this.closing = new AbortController();
    const { signal } = this.closing;
    addEventListener("beforeunload", (event) => this.atRisk && event.preventDefault(), { signal });
    addEventListener("popstate", () => channel.send("navigate", { query: location.search }), { signal });
  }

  close() {
    clearInterval(this.timer);
    this.closing.abort();
  }

  update(data) {
    const before = this.data;
    this.data = data;
    if (before && data.picture_requests > before.picture_requests) document.dispatchEvent(new Event("dv-save-picture"));
    this.atRisk = data.too_large;
    try {
      if (data.session !== before?.session) this.#offerStored();
      // What is stored must reach a new session before that session may replace it.
      if (!this.channel.pending.some((event) => event.type === "restore")) this.#store();
    } catch {
      // Storage is full or forbidden, and half a workspace is of no use.
      this.atRisk ||= data.parts.length > 0;
      this.written.clear();
      storedKeys().forEach((key) => sessionStorage.removeItem(key));
    }
  }

  #offerStored() {
    this.written.clear();
    const parts = Object.fromEntries(storedKeys().map((key) => [key.slice(PREFIX.length), sessionStorage.getItem(key)]));
    if (Object.keys(parts).length) this.channel.send("restore", { parts });
  }

  #store() {
    const { parts } = this.data;
    for (const key of storedKeys()) {
      if (parts.includes(key.slice(PREFIX.length))) continue;
      sessionStorage.removeItem(key);
      this.written.delete(key);
    }
    for (const name of parts) {
      const text = this.data[`part ${name}`];
      if (this.written.get(PREFIX + name) !== text) sessionStorage.setItem(PREFIX + name, text);
      this.written.set(PREFIX + name, text);
    }
  }
}

export default mountable(Keeper);
