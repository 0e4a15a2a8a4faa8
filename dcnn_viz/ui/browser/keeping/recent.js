// The list of recent work. It is drawn from the browser's own store, so the server learns only of what is opened.

import { mountable } from "../channel.js";
import { element } from "../dom.js";
import { copy } from "./browser-copy.js";
import { recent } from "./store.js";

const STATES = {
  kept: "Recent work is kept in this browser",
  keeping: "Keeping your work in this browser…",
  failed: "This browser could not keep your work: press Save.",
};

function when(time) {
  const date = new Date(time);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString([], isToday ? { timeStyle: "short" } : { day: "numeric", month: "short" });
}

// Forgetting cannot be undone, so it takes a second click.
function forgetButton(text, label, records) {
  const button = element("button", { type: "button", className: "dv-forget", title: label, ariaLabel: label }, text);
  const show = (isAsking) => {
    button.textContent = isAsking ? "Forget for good?" : text;
    button.ariaLabel = isAsking ? null : label;
  };
  button.onclick = () => (button.ariaLabel ? show(true) : copy.forget(records));
  button.onblur = () => show(false);
  return button;
}

function row(record) {
  const details = element("small", {}, `${record.summary} · ${when(record.time)}`);
  const open = element("button", { type: "button", onclick: () => copy.open(record) }, element("b", {}, record.title), details);
  return element("li", {}, open, forgetButton("×", `Forget ${record.title}`, [record]));
}

class Recent {
  closing = new AbortController();
  summary = element("summary");
  content = element("div");
  root = element("details", { className: "dv-recent", hidden: true });

  constructor(parent) {
    this.root.append(this.summary, this.content);
    parent.append(this.root);
    copy.addEventListener("change", () => this.#draw(), { signal: this.closing.signal });
  }

  close() {
    this.closing.abort();
  }

  // A visitor who comes back to the opening page finds the list open.
  async update({ is_opening: isOpening }) {
    const isChanged = isOpening !== this.isOpening;
    this.isOpening = isOpening;
    await this.#draw();
    if (isChanged) this.root.open = isOpening && !this.root.hidden;
  }

  async #draw() {
    const records = (await recent().catch(() => [])).filter((record) => record.kind !== "empty");
    this.root.hidden = !records.length && copy.state === "kept";
    this.root.dataset.state = copy.state;
    this.summary.textContent = STATES[copy.state];
    const drawn = JSON.stringify(records.map((record) => ({ ...record, time: when(record.time) })));
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    this.content.replaceChildren(element("ul", {}, ...records.map(row)), records.length ? forgetButton("Forget all", "Forget all", records) : "");
  }
}

export default mountable(Recent);
