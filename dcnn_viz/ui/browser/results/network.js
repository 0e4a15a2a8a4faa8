// The network as a picture of one example, which follows the playhead. figures/network.py works out its numbers.

import { mountable } from "../channel.js";
import { brief, element } from "../dom.js";
import { placeIn, playhead } from "../time/playhead.js";
import { percent, svg } from "./parts.js";
import { Pointing } from "./pointing.js";

const LEAST_ROW = 24; // pixels for each wire,
const LEAST_HOP = 72; // for each hop,
const GAP = 12; // and between hops
const STEPS = [
  ["K", "neighbours"],
  ["P·X", "scaled"],
  ["⊙ Wc", "weigh"],
  ["tanh", "Z"],
  ["Wd", "add up"],
  ["softmax", "probability"],
];

const div = (name, ...children) => element("div", { className: `dv-net-${name}` }, ...children);
const short = (value) => (Math.abs(value) < 0.005 ? "0" : value.toFixed(Math.abs(value) < 10 ? 2 : 0).replace("-", "−"));
const factor = (value) => (value < 0 ? `(${brief(value)})` : brief(value));
const largest = (values) => Math.max(...values.map(Math.abs)) || 1;

// The style sheet turns the sign into a colour, and the size, from 0 to 1, into depth or thickness.
function show(part, value, full) {
  part.classList.toggle("dv-net-negative", value < 0);
  part.style.setProperty("--size", Math.min(Math.abs(value) / full, 1));
}

function neighbourhood({ places, links }, { K, strongest }) {
  const lines = links.map((pair) => `M${places[pair[0]]}L${places[pair[1]]}`).join("");
  const dots = places.map(([cx, cy], i) => {
    const r = K[i] ? 0.05 + 0.19 * Math.sqrt(K[i] / strongest.K / Math.sqrt(K.filter(Boolean).length)) : 0.055;
    return svg("circle", { cx, cy, r, class: K[i] ? "dv-net-heard" : "" });
  });
  return svg("svg", { viewBox: "-1.2 -1.2 2.4 2.4", "aria-hidden": true }, svg("path", { d: lines }), ...dots);
}

class Network {
  closing = new AbortController();

  constructor(parent) {
    this.root = element("div", { className: "dv-net", role: "group", ariaLabel: "The network" });
    parent.append(this.root);
    playhead.addEventListener("move", () => this.picture && this.#paint(), { signal: this.closing.signal });
  }

  close() {
    this.closing.abort();
  }

  update({ picture, film, hint }) {
    this.film = film;
    if (picture !== this.picture) {
      this.picture = picture;
      this.#build(hint);
    }
    this.#paint();
  }

  #build(hint) {
    const { hops, features, classes, rest } = this.picture;
    this.pointing = new Pointing(hint);
    this.frame = null;
    this.painters = [];
    const row = Math.max(LEAST_ROW, LEAST_HOP / features.length);
    const tops = hops.flatMap((_, h) => features.map((_, f) => (h * features.length + f + 0.5) * row + h * GAP));
    tops.push(tops.at(-1) + (row + LEAST_ROW) / 2 + GAP);
    this.root.style.cssText = `--row: ${row}px; --last-row: ${LEAST_ROW}px; --gap: ${GAP}px; --wires: ${features.length}`;
    this.root.replaceChildren(
      div("steps", ...STEPS.map(([name, meaning]) => element("div", {}, element("b", {}, name), meaning))),
      div("wires", ...hops.map((hop, h) => this.#hop(hop, h)), div("rest", rest)),
      this.#fan(tops),
      div("classes", ...classes.map((_, c) => this.#class(c))),
      this.pointing.caption,
    );
    this.pointing.watch(this.root);
  }

  #paint() {
    const { frames } = this.picture;
    const frame = frames[Math.round(placeIn(this.film, frames.length))];
    if (frame === this.frame) return;
    this.frame = frame;
    for (const paint of this.painters) paint(frame);
    this.pointing.refresh();
  }

  #hop(hop, h) {
    const { features } = this.picture;
    const wires = features.map((_, f) => h * features.length + f);
    const most = hop.strongest.K ? `, with the most weight, ${brief(hop.strongest.K)}, on ${hop.strongest.name}` : "";
    const heard = div("heard-by", neighbourhood(this.picture, hop), element("span", {}, `hop ${hop.hop}`));
    this.pointing.add(heard, "K", wires, () => [`K at hop ${hop.hop} is a row of P to the power ${hop.hop}.`, `It reaches ${hop.reach}${most}.`]);
    return div("hop", heard, ...wires.map((wire, f) => this.#wire(wire, hop.hop, features[f], this.picture.short_names[f])));
  }

  #wire(wire, hop, feature, shortName) {
    const { raw, scaled, frames } = this.picture;
    const [input, weight, unit] = [div("input", short(scaled[wire])), div("weight"), div("unit")];
    const heaviest = largest(frames.flatMap((frame) => frame.Wc));
    show(input, scaled[wire], largest(scaled));
    this.painters.push(({ Wc, Z }) => {
      weight.textContent = short(Wc[wire]);
      unit.textContent = short(Z[wire]);
      show(weight, Wc[wire], heaviest);
      show(unit, Z[wire], 1);
    });
    const cell = `${feature} at hop ${hop}`;
    const add = (part, step, words) => this.pointing.add(part, step, [wire], () => words(this.frame));
    add(input, "P·X", () => [
      `P·X = Σ K · X = ${brief(raw[wire])}`,
      `This is ${cell}. With the features scaled it is ${brief(scaled[wire])}, which enters the network.`,
    ]);
    add(weight, "Wc", ({ Wc, weighted }) => [
      `Wc ⊙ P·X = ${factor(Wc[wire])} × ${factor(scaled[wire])} = ${brief(weighted[wire])}`,
      `One learned weight for ${cell}, the same all over the graph.`,
    ]);
    add(unit, "Z", ({ weighted, Z }) => [
      `Z = tanh(${brief(weighted[wire])}) = ${brief(Z[wire])}`,
      `tanh squashes ${cell} to between −1 and 1.`,
    ]);
    const row = div("wire", element("span", { title: feature }, shortName), input, weight, unit);
    this.pointing.lightWith(row, [wire, ...this.picture.classes.map((_, c) => `class ${c}`)]);
    return row;
  }

  #fan(tops) {
    const { classes, features, hops, frames, rest } = this.picture;
    const height = tops.at(-1) + LEAST_ROW / 2;
    // The rest may dwarf every single wire, so it does not set the scale unless it is all there is.
    const shares = frames.at(-1).shares;
    const widest = Math.max(largest(shares.slice(0, -1).flat()), largest(shares.at(-1)) / 8);
    const lines = tops.flatMap((top, wire) =>
      classes.map(({ name, asked }, c) => {
        const end = ((c + 0.5) * height) / classes.length;
        const d = `M0,${top}C50,${top} 50,${end} 100,${end}`;
        const line = svg("g", { class: asked ? "dv-net-asked" : "" }, svg("path", { d }), svg("path", { d }));
        this.painters.push((frame) => show(line, frame.shares[wire][c], widest));
        const hop = hops[Math.floor(wire / features.length)]?.hop;
        this.pointing.add(line, "Wd", [wire], () => {
          const { Z, Wd, shares } = this.frame;
          const share = brief(shares[wire][c]);
          if (hop === undefined) return [`Σ Z · Wd + bias = ${share}`, `The score of ${name} gets this from ${rest}.`];
          const source = `${features[wire % features.length]} at hop ${hop}`;
          return [`Z · Wd = ${factor(Z[wire])} × ${factor(Wd[wire][c])} = ${share}`, `The score of ${name} gets this from ${source}.`];
        });
        this.pointing.lightWith(line, [wire, `class ${c}`]);
        return line;
      }),
    );
    return svg("svg", { class: "dv-net-fan", viewBox: `0 0 100 ${height}`, height, preserveAspectRatio: "none" }, ...lines);
  }

  #class(c) {
    const { classes, class_count } = this.picture;
    const { name, colour } = classes[c];
    const [bar, number] = [div("bar"), element("b")];
    const part = div("class", element("span", {}, name), bar, number);
    part.style.setProperty("--colour", colour);
    this.painters.push(({ probabilities }) => {
      show(bar, probabilities[c], 1);
      number.textContent = percent(probabilities[c]);
    });
    this.pointing.add(part, "softmax", [`class ${c}`], () => {
      const { scores, probabilities } = this.frame;
      return [
        `exp(${brief(scores[c])}) / Σ exp(score) = ${percent(probabilities[c])}`,
        `The lines into ${name} add up to its score, ${brief(scores[c])}. Softmax shares 100% among the ${class_count} classes.`,
      ];
    });
    return part;
  }
}

export default mountable(Network);
