// How the visitor's files were read: the questions, and each table with a role above each column. See files/review.py.

import { mountable } from "../channel.js";
import { element } from "../dom.js";

const SEARCH_AFTER = 250;

const text = (tag, className, ...children) => element(tag, { className }, ...children);

// `options` is a list of values, or of [value, caption]. What cannot be changed is plain text.
function menu(ariaLabel, options, chosen, onChoose) {
  if (options.length < 2) return text("span", "dv-fixed", chosen);
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  const entries = pairs.map(([value, caption]) => new Option(caption, value, false, value === chosen));
  return element("select", { ariaLabel, onchange: (event) => onChoose(event.target.value) }, ...entries);
}

class Review {
  constructor(parent, channel) {
    this.channel = channel;
    this.root = text("div", "dv-import");
    parent.append(this.root);
  }

  close() {
    clearTimeout(this.timer);
  }

  update({ review, is_reading }) {
    this.root.inert = is_reading;
    const focused = this.root.contains(document.activeElement) ? document.activeElement : null;
    const scrolls = [...this.root.querySelectorAll(".dv-rows")].map((rows) => [rows.ariaLabel, rows.scrollLeft]);
    // A choice that was refused comes back as the same data, and its control must then snap back.
    if (review === this.review && !this.isTouched) return;
    if (this.channel.pending.length || is_reading) return;
    [this.review, this.isTouched] = [review, false];
    this.root.replaceChildren(
      ...review.questions.map((question) => this.#question(question)),
      ...review.tables.map((table) => this.#table(table)),
    );
    const named = (label) => [...this.root.querySelectorAll("[aria-label]")].find((each) => each.ariaLabel === label);
    for (const [label, left] of scrolls) named(label)?.scrollTo(left, 0);
    const again = focused && named(focused.ariaLabel);
    if (again && focused.type === "search") again.value = focused.value;
    again?.focus({ preventScroll: true });
    if (review.is_blocked) this.root.scrollIntoView({ block: "nearest" });
  }

  #send(type, details) {
    this.isTouched = true;
    this.channel.send(type, details);
  }

  #question({ text: question, answers, takes_number }) {
    const buttons = answers.map(({ label, outcome, is_in_use }, place) => {
      const onclick = () => this.#send("answer", { question, place });
      const properties = { type: "button", onclick, className: is_in_use ? "dv-in-use" : "" };
      return element("button", properties, text("b", "", label), " ", text("small", "", outcome));
    });
    if (takes_number) {
      const box = element("input", { ariaLabel: "Cut at a value", placeholder: "or at a value", inputMode: "decimal" });
      const onsubmit = (event) => (event.preventDefault(), this.#send("cut", { question, typed: box.value }));
      buttons.push(element("form", { onsubmit }, box, element("button", {}, "Cut")));
    }
    const properties = { className: "dv-question", role: "group", ariaLabel: question };
    return element("div", properties, element("p", { role: this.review.is_blocked ? "alert" : null }, question), text("div", "dv-answers", ...buttons));
  }

  #table(shown) {
    const { table, name, size, kind, kinds, encoding, encodings, switches } = shown;
    const boxes = switches.map(([keyword, label, checked]) => {
      const onchange = (event) => this.#send("choose", { table, keyword, value: event.target.checked });
      return element("label", {}, element("input", { type: "checkbox", ariaLabel: label, checked, onchange }), label);
    });
    if (encodings.length) {
      const onChoose = (value) => this.#send("choose", { table, keyword: "encoding", value: value || null });
      boxes.push(menu(`Encoding of ${name}`, encodings, encoding, onChoose));
    }
    const holds = menu(`Role of the file ${name}`, kinds, kind, (value) => this.#send("choose", { table, keyword: "role", value }));
    return element(
      "section",
      { ariaLabel: name },
      text("header", "", element("b", { title: name }, name), holds, text("small", "", size)),
      shown.finder ? this.#finder(name, shown.finder, table) : "",
      this.#rows(shown, table),
      text("footer", "", ...boxes),
    );
  }

  #finder(name, { search, found, for_all }, table) {
    const oninput = (event) => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.#send("search", { table, wanted: event.target.value }), SEARCH_AFTER);
    };
    const properties = { type: "search", ariaLabel: `Find a column of ${name}`, placeholder: "Find a column" };
    const buttons = for_all.map(([role, label]) =>
      element("button", { type: "button", onclick: () => this.#send("set_all", { table, role }) }, label),
    );
    const box = element("input", { ...properties, value: search, oninput });
    return text("div", "dv-finder", box, text("small", "", found), ...buttons);
  }

  #rows({ name, columns }, table) {
    const line = (tag, content) =>
      element("tr", {}, ...columns.map((column) => element(tag, { className: `dv-role-${column.role}` }, content(column))));
    const clipped = (value) => element("div", { title: value }, value);
    // Until the import has got through, a column without a role may yet get one.
    const captioned = (role) => [role, role === "unused" && this.review.is_blocked ? "…" : role];
    const roleMenu = ({ name: column, role, roles }) =>
      menu(`Role of ${column}`, roles.map(captioned), role, (role) => this.#send("set_role", { table, column, role }));
    const head = element("thead", {}, line("td", roleMenu), line("th", (column) => clipped(column.name)));
    const body = (columns[0]?.cells ?? []).map((_, row) => line("td", (column) => clipped(column.cells[row])));
    const properties = { className: "dv-rows", role: "group", ariaLabel: `First rows of ${name}`, tabIndex: 0 };
    return element("div", properties, element("table", {}, head, element("tbody", {}, ...body)));
  }
}

export default mountable(Review);
