// Marks thousands of small nodes by copying pixels, which is many times faster than a path for each.

import { rgb } from "../theme.js";
import { mark } from "./shapes.js";

// A mark in red with its lines in green, so that each pixel says how much of it is colour and how much is ink.
function stampOf(look, radius, density) {
  const reach = Math.ceil((1.25 * radius + 2) * density);
  const side = 2 * reach + 1;
  const context = new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true });
  context.setTransform(density, 0, 0, density, side / 2, side / 2);
  mark(context, { text: "#0f0" }, [0, 0], { ...look, colour: [255, 0, 0] }, radius);
  const { data } = context.getImageData(0, 0, side, side);
  const pixels = [];
  for (let at = 0; at < side * side; at++) {
    if (data[4 * at + 3] > 8) pixels.push((at % side) - reach, Math.floor(at / side) - reach, data[4 * at + 1], data[4 * at + 3]);
  }
  return Int16Array.from(pixels);
}

const stampsByDensity = new Map();
let image;

// `radiusOf` takes a look. The canvas must still be empty.
export function markCrowd(context, { left, top }, theme, nodes, looks, radiusOf) {
  const { width, height } = context.canvas;
  const density = context.getTransform().a;
  if (!stampsByDensity.has(density)) stampsByDensity.set(density, []);
  const stamps = stampsByDensity.get(density);
  if (image?.width !== width || image.height !== height) image = new ImageData(width, height);
  const data = image.data.fill(0);
  const ink = rgb(theme.text);
  for (const node of nodes) {
    const look = looks[node];
    const quarters = Math.round(4 * radiusOf(look));
    const stamp = (stamps[8 * quarters + 2 * look.shape + look.wrong] ??= stampOf(look, quarters / 4, density));
    const [across, down, { colour }] = [Math.floor(left[node] * density), Math.floor(top[node] * density), look];
    for (let pixel = 0; pixel < stamp.length; pixel += 4) {
      const x = across + stamp[pixel];
      const y = down + stamp[pixel + 1];
      if (x < 0 || y < 0 || x >= width || y >= height) continue;
      const at = 4 * (y * width + x);
      const inked = stamp[pixel + 2] / 255;
      const cover = stamp[pixel + 3];
      const alpha = cover + data[at + 3] * (1 - cover / 255);
      for (let part = 0; part < 3; part++) {
        data[at + part] += ((colour[part] + (ink[part] - colour[part]) * inked - data[at + part]) * cover) / alpha;
      }
      data[at + 3] = alpha;
    }
  }
  context.putImageData(image, 0, 0);
}
