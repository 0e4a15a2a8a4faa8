// The nodes that the visitor points at, on the plot or in a heatmap. It sends "move", and both light them.

import { isSame } from "./dom.js";

export const pointing = Object.assign(new EventTarget(), {
  ids: [],

  at(ids) {
    if (isSame(ids, this.ids)) return;
    this.ids = ids;
    this.dispatchEvent(new Event("move"));
  },
});
