// A sentence that follows the hop shown. Python writes one for each hop, and escapes the names in them.

import { mountable } from "../channel.js";
import { element } from "../dom.js";
import { hops } from "./hops.js";

class Sentence {
  closing = new AbortController();
  root = element("div", { className: "dv-lead" });

  constructor(parent) {
    parent.append(this.root);
    hops.addEventListener("move", () => this.#show(), { signal: this.closing.signal });
  }

  close() {
    this.closing.abort();
  }

  update({ sentences }) {
    this.sentences = sentences;
    this.#show();
  }

  #show() {
    const sentence = this.sentences?.[Math.round(hops.position)];
    if (sentence && sentence !== this.shown) this.root.innerHTML = this.shown = sentence;
  }
}

export default mountable(Sentence);
