// Small pieces that the views of a run share.

import { element } from "../dom.js";

export const cell = (...children) => element("span", {}, ...children);
export const percent = (share) => `${(100 * share).toFixed(1)}%`;

export function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}
