// What the pointer is over on the plot: a tip beside it, and its column in the heatmaps.

import { brief, element } from "../dom.js";
import { pointing } from "../pointing.js";
import { describe } from "./legend.js";

export class Tip {
  root = element("div", { className: "dv-tip", hidden: true });
  point = null;

  constructor(view) {
    this.view = view;
  }

  // `point` is where the pointer rests, or null.
  show(point) {
    const { sketch, camera, drawing, paint, position } = this.view;
    const thing = point && drawing.projection.pick(point, this.view.picksEdges);
    if (thing || this.point) pointing.at(thing ? [sketch.idOf(thing)] : []);
    this.point = thing && point;
    this.root.hidden = !thing;
    if (!thing) return;
    const lines = describe(paint, position, sketch.itemOf(thing));
    if (thing.edge !== undefined) lines.push(`Weight: ${brief(sketch.weightOf(thing.edge), 4)}`);
    this.root.replaceChildren(element("b", {}, sketch.nameOf(thing)), ...lines.map((line) => element("div", {}, line)));
    const [left, top] = point;
    const shift = (isFar) => (isFar ? "calc(-100% - 12px)" : "12px");
    this.root.style.cssText = `left:${left}px;top:${top}px;translate:${shift(left > camera.width / 2)} ${shift(top > camera.height / 2)}`;
  }
}
