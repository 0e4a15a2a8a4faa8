// The Hops slider and the search boxes, above every tab. See ui/plot/top_bar.py.

import { mountable } from "../channel.js";
import { element } from "../dom.js";
import { HopSlider } from "./hop-slider.js";
import { SearchBox } from "./search-box.js";

class TopBar {
  boxes = new Map();

  constructor(parent, channel) {
    this.channel = channel;
    this.slider = new HopSlider(channel);
    this.root = element("div", { className: "dv-top" });
    parent.append(this.root);
  }

  close() {
    this.slider.close();
  }

  update(data) {
    const labels = Object.keys(data.boxes);
    if (String(labels) !== this.labels) {
      this.labels = String(labels);
      this.boxes = new Map(labels.map((box) => [box, new SearchBox(box, (text) => this.channel.send("find", { box, text }))]));
      this.root.replaceChildren(this.slider.root, ...[...this.boxes.values()].map((box) => box.root));
    }
    this.slider.update(data.slider);
    for (const [label, box] of this.boxes) {
      box.update(data.boxes[label], data[label], this.channel.pending.some((event) => event.box === label));
    }
  }
}

export default mountable(TopBar);
