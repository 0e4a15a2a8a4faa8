// Small helpers for elements, numbers and lists. Children that are strings become text, never markup.

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const ICONS = {
  play: "M8 5v14l11-7z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  step: "M8.6 5.4 7 7l5 5-5 5 1.6 1.6L15.2 12z",
  reset: "M6 6h2v12H6zM18 6v12l-8.5-6z",
  end: "M16 6h2v12h-2zM6 6v12l8.5-6z",
  fit: "M4 4h6v2H6v4H4zM14 4h6v6h-2V6h-4zM4 14h2v4h4v2H4zM18 14h2v6h-6v-2h4z",
  plus: "M11 5h2v6h6v2h-6v6h-2v-6H5v-2h6z",
  minus: "M5 11h14v2H5z",
  save: "M11 4h2v7h4l-5 5-5-5h4zM5 18h14v2H5z",
  undo: "M9 4v4h5a6 6 0 0 1 0 12H8v-2h6a4 4 0 0 0 0-8H9v4L3 9z",
  redo: "M15 4v4h-5a6 6 0 0 0 0 12h6v-2h-6a4 4 0 0 1 0-8h5v4l6-5z",
};

export function setIcon(button, icon, label) {
  if (button.title === label) return;
  button.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[icon]}"/></svg>`;
  button.title = button.ariaLabel = label;
}

export function iconButton(icon, label, onclick) {
  const button = element("button", { type: "button", className: "dv-icon", onclick });
  setIcon(button, icon, label);
  return button;
}

export function saveAs(name, blob) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 600_000); // the browser may first ask where to put it
}

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const brief = (value, digits = 3) =>
  (value && Math.abs(value) < 1e-4 ? value.toExponential(1) : String(Math.abs(value) >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits)))).replaceAll("-", "−");

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// Whether two lists, either of which may be missing, hold the very same things.
export const isSame = (one, other) => one === other || (!!one && one.length === other?.length && one.every((part, i) => part === other[i]));

// `compute`, but run again only when an argument differs from the last call's.
export function lastResultOf(compute) {
  let known, result;
  return (...given) => {
    if (!isSame(given, known)) [known, result] = [given, compute(...given)];
    return result;
  };
}
