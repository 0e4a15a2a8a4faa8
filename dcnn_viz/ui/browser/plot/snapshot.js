// The plot and its legend as a PNG file.

import { element, saveAs } from "../dom.js";

const [DENSITY, MARGIN] = [3, 14];

export function savePicture(view) {
  const { drawing, legend, theme, camera } = view;
  const box = legend.getBoundingClientRect();
  const [width, height] = [camera.width, camera.height + box.height].map((side) => (side + 2 * MARGIN) * DENSITY);
  const canvas = element("canvas", { width, height });
  const context = canvas.getContext("2d");
  context.fillStyle = theme.background;
  context.fillRect(0, 0, width, height);
  context.scale(DENSITY, DENSITY);
  drawing.density = DENSITY;
  view.draw();
  for (const layer of drawing.canvases) {
    context.globalAlpha = layer.style.opacity || 1;
    context.drawImage(layer, MARGIN, MARGIN, camera.width, camera.height);
  }
  drawing.density = null;
  view.draw();
  context.translate(MARGIN - box.left, MARGIN + camera.height - box.top);
  context.textBaseline = "middle";

  for (const patch of legend.querySelectorAll("i")) {
    if (!patch.checkVisibility()) continue;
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
  canvas.toBlob((blob) => saveAs("graph.png", blob));
}
