// The hops as the browser has them. It sends "move", and the plot, the heatmaps and the lead sentence all follow it.

export const hops = Object.assign(new EventTarget(), {
  count: 0, // H, where the slider stands
  resting: 0, // the hop shown while nothing plays: that of the open cell, or else H
  position: 0, // the hop shown now, with a fraction while weight arrives
  flow: null, // {hop, share} while weight is on its way from `hop` to the next
  isAhead: false, // the slider has moved, and Python has not answered yet

  move(changes) {
    Object.assign(this, changes).dispatchEvent(new Event("move"));
  },

  // Whether the hop shown is the one that Python's arithmetic is about.
  isSettled() {
    return !this.isAhead && this.position === this.resting;
  },
});
