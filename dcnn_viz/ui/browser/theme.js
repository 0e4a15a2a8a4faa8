// The page's theme, and colours as [red, green, blue].

import { brief } from "./dom.js";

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

// Black or white, whichever stands out more from a colour. Either way the contrast is over 4.5 to 1.
export function inkOn(colour) {
  const [red, green, blue] = colour.map((part) => (part / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 ? "#000" : "#fff";
}

// The colour of each level, 1 to 255, of a scale with these evenly spaced colours. See Scale.levels in figures/colours.py.
export function ramp(colours) {
  return Array.from({ length: 256 }, (_, level) => {
    const place = (Math.max(level - 1, 0) / 254) * (colours.length - 1);
    return mix(rgb(colours[Math.floor(place)]), rgb(colours[Math.ceil(place)]), place % 1);
  });
}

// Values for evenly spaced colours of a scale, whose stops need not be evenly spaced.
export function scaleTicks({ low, high, stops }) {
  return [0, 3, 6].map((stop) => brief(low + (high - low) * stops[stop], stop === 3 ? 2 : 3));
}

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
