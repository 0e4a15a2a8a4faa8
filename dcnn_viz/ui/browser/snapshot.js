// The plot and its legend as a PNG file.

import { element } from "./dom.js";

export function savePicture(drawing, legend) {
  const { theme } = drawing;
  const plot = drawing.picture();
  const box = legend.getBoundingClientRect();
  const canvas = element("canvas", { width: plot.width, height: plot.height + (box.height + 12) * devicePixelRatio });
  const context = canvas.getContext("2d");
  context.fillStyle = theme.background;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(plot, 0, 0);
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, -box.left * devicePixelRatio, plot.height + (6 - box.top) * devicePixelRatio);
  context.textBaseline = "middle";

  for (const patch of legend.querySelectorAll("i")) {
    const { left, top, width, height } = patch.getBoundingClientRect();
    const colours = patch.style.background.match(/rgba?\([^)]*\)/g) ?? [];
    context.fillStyle = context.createLinearGradient(left, 0, left + width, 0);
    colours.forEach((colour, stop) => context.fillStyle.addColorStop(stop / Math.max(colours.length - 1, 1), colour));
    context.fillRect(left, top, width, height);
  }
  const texts = document.createTreeWalker(legend, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  context.fillStyle = theme.text;
  while (texts.nextNode()) {
    range.selectNode(texts.currentNode);
    const { left, top, height } = range.getBoundingClientRect();
    context.font = getComputedStyle(texts.currentNode.parentElement).font;
    context.fillText(texts.currentNode.data, left, top + height / 2);
  }
  element("a", { href: canvas.toDataURL(), download: "graph.png" }).click();
}
