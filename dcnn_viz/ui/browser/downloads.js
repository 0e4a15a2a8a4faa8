// Saves each file that Python has ready, and tells it when it may let go. See ui/widgets/downloads.py.

import { channelOf } from "./channel.js";
import { saveAs } from "./dom.js";

const RETRY_AFTER = 1000;
const taken = new Set();

async function save({ token, name, path }, channel) {
  taken.add(token);
  const file = await fetch(new URL(`../..${path}`, import.meta.url))
    .then((response) => response.ok && response.blob())
    .catch(() => null);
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
