// Saves each file that Python has ready, and tells it when it may let go. See ui/widgets/downloads.py.

import { channelOf } from "./channel.js";
import { saveAs } from "./dom.js";

const RETRY_AFTER = 1000;
const PIECE_BYTES = 2 ** 21;
const taken = new Set();

// The server copies and compresses a whole response in memory, so a large file is asked for piece by piece.
async function fetched(path, size) {
  const pieces = [];
  for (let start = 0; start < size; start += pieces.at(-1).size) {
    const headers = size > PIECE_BYTES ? { Range: `bytes=${start}-${start + PIECE_BYTES - 1}` } : {};
    const response = await fetch(new URL(`../..${path}`, import.meta.url), { headers, cache: "no-store" });
    if (!response.ok) return null;
    pieces.push(await response.blob());
  }
  return new Blob(pieces);
}

async function save({ token, name, path, size }, channel) {
  taken.add(token);
  const file = await fetched(path, size).catch(() => null);
  if (!file) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
    taken.delete(token);
    return channel.send("again");
  }
  saveAs(name, file);
  channel.send("saved", { token });
}

export default function (component) {
  const channel = channelOf(component);
  for (const file of component.data.files) if (!taken.has(file.token)) save(file, channel);
}
