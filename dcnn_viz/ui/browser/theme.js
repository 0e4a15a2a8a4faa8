// The page's theme, and colours as [red, green, blue].

const probe = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
const parsed = new Map();

export function rgb(colour) {
  if (!parsed.has(colour)) {
    probe.fillStyle = colour;
    probe.fillRect(0, 0, 1, 1);
    parsed.set(colour, [...probe.getImageData(0, 0, 1, 1).data.slice(0, 3)]);
  }
  return parsed.get(colour);
}

export const mix = (from, to, share) => from.map((part, i) => part + (to[i] - part) * share);
export const css = ([red, green, blue], alpha = 1) => `rgba(${red | 0},${green | 0},${blue | 0},${alpha})`;
export const isLight = ([red, green, blue]) => 0.3 * red + 0.59 * green + 0.11 * blue > 140;

const themes = new Map();

// Streamlit gives each theme a class on a wrapper. Reading computed styles on every update would force a layout.
export function themeOf(node) {
  const wrapper = node.parentElement.closest(".stBidiComponent").firstElementChild;
  if (!themes.has(wrapper.className)) {
    const style = getComputedStyle(wrapper);
    const [text, background, font] = ["text-color", "background-color", "font"].map((name) =>
      style.getPropertyValue(`--st-${name}`).trim(),
    );
    const name = isLight(rgb(background)) ? "light" : "dark";
    themes.set(wrapper.className, { text, background, font, name, accent: name === "light" ? "#d81b60" : "#ff6fa5" });
  }
  return themes.get(wrapper.className);
}
