// Small pictures of the graphs of a collection, with their true and predicted classes. See ui/plot/gallery.py.

import { looksOf } from "../canvas/looks.js";
import { mountable } from "../channel.js";
import { element } from "../dom.js";
import { css, rgb, themeOf } from "../theme.js";
import { describe, swatch } from "./legend.js";
import { playhead } from "../time/playhead.js";

const [WIDTH, HEIGHT] = [76, 52];

function thumbnail({ x, y, ends }, theme) {
  const canvas = element("canvas", { width: WIDTH * devicePixelRatio, height: HEIGHT * devicePixelRatio });
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  const reach = (values) => Math.max(...values.map(Math.abs), 0.5);
  const scale = Math.min((WIDTH / 2 - 4) / reach(x), (HEIGHT / 2 - 4) / reach(y), 14);
  const point = (node) => [WIDTH / 2 + scale * x[node], HEIGHT / 2 + scale * y[node]];
  context.strokeStyle = context.fillStyle = css(rgb(theme.text), 0.75);
  ends.forEach((node, i) => (i % 2 ? context.lineTo(...point(node)) : context.moveTo(...point(node))));
  context.stroke();
  x.forEach((_, node) => context.fillRect(...point(node).map((value) => value - 1.2), 2.4, 2.4));
  return canvas;
}

class Gallery {
  closing = new AbortController();

  constructor(parent, channel) {
    this.channel = channel;
    this.root = element("div", { className: "dv-gallery" });
    parent.append(this.root);
    playhead.addEventListener("move", () => this.data && this.#colour(), { signal: this.closing.signal });
  }

  close() {
    this.closing.abort();
  }

  update(data) {
    const theme = themeOf(this.root);
    if (data.cards !== this.data?.cards || theme !== this.theme) {
      const card = (graph) => {
        const onclick = () => this.channel.send("open", { id: graph.id });
        return element("button", { type: "button", onclick }, thumbnail(graph, theme), element("span"));
      };
      this.root.replaceChildren(...data.cards.map(card));
    }
    Object.assign(this, { data, theme });
    this.#colour();
  }

  #colour() {
    const { cards, paint, film, open } = this.data;
    const position = film && film === playhead.id ? playhead.position : Infinity;
    const looks = looksOf(paint, position, this.theme);
    cards.forEach((graph, item) => {
      const button = this.root.children[item];
      const look = looks[item];
      const title = [graph.name, ...describe(paint, position, item)].join("\n");
      button.style.background = css(look.colour, 0.45);
      button.ariaPressed = graph.id === open;
      if (title === button.title) return;
      button.title = button.ariaLabel = title;
      const truth = (paint.truth ?? paint.frames)[item];
      const verdict = paint.truth && truth >= 0 ? (look.wrong ? " ✕" : " ✓") : "";
      button.lastChild.replaceChildren(swatch(paint.colours[truth] ?? "transparent"), graph.name + verdict);
    });
  }
}

export default mountable(Gallery);
