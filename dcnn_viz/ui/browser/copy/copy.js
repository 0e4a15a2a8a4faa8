// A button that copies the text of another element.

import { element } from "../dom.js";

export default function ({ parentElement, data }) {
  const button = element("button", { type: "button", className: "dv-copy", ariaLive: "polite" }, "Copy");
  button.onclick = () => {
    getSelection().selectAllChildren(document.querySelector(data.selector));
    // navigator.clipboard exists only under HTTPS, which a classroom's own server seldom has.
    button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  };
  button.onblur = () => (button.textContent = "Copy");
  if (!parentElement.querySelector(".dv-copy")) parentElement.append(button);
}
