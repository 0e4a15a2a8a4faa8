// Glides the nodes between their places by links and the places where the network sees them, epoch by epoch.

import { clamp, lastResultOf } from "../dom.js";
import { Animation, eased, isMotionReduced } from "../time/motion.js";

const GLIDE_SECONDS = 0.9;
const FULL = 32767; // the rim of the plot, in the units of ui/plot/parcels.py
const MARGIN = 40;

function blended(own, seen, position, share, camera) {
  const count = own.x.length;
  const at = clamp(position, 0, seen.length / count / 2 - 1);
  const [before, after] = [Math.floor(at), Math.ceil(at)].map((frame) => 2 * count * frame);
  const [x, y] = [[own.x, camera.home.x, camera.width], [own.y, camera.home.y, camera.height]].map(([linked, middle, side], axis) => {
    const unit = (side / 2 - MARGIN) / camera.fitted / FULL;
    return linked.map((place, node) => {
      const [from, to] = [seen[before + 2 * node + axis], seen[after + 2 * node + axis]];
      return place + share * (middle + unit * (from + (to - from) * (at % 1)) - place);
    });
  });
  return { x, y };
}

export class Arrangement {
  animation = new Animation();
  progress = 0;
  #blended = lastResultOf(blended);

  constructor(redraw) {
    this.redraw = redraw;
  }

  // `seen` is frames × nodes × 2, or nothing for the places by links. `geometry` is what the nodes are those of.
  update(seen, geometry) {
    if (geometry !== this.geometry) Object.assign(this, { geometry, seen: null, progress: 0 });
    this.seen = seen ?? this.seen; // the way back starts from the last places
    const goal = seen ? 1 : 0;
    if (isMotionReduced()) this.progress = goal;
    this.animation.start((seconds) => {
      if (this.progress === goal) return false;
      this.progress = clamp(this.progress + (goal ? seconds : -seconds) / GLIDE_SECONDS, 0, 1);
      this.redraw();
      return true;
    });
    this.isOn = !!seen;
  }

  placesOf(sketch, position, camera) {
    if (!this.progress || sketch.x.length > sketch.count) return sketch.places;
    if (this.isOn) this.position = position;
    return this.#blended(sketch.places, this.seen, this.position, eased(this.progress), camera, camera.home);
  }
}
