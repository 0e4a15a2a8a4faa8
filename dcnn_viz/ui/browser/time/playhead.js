// Where the replay of a run stands. It sends "move", and the plot, the charts and the gallery all follow it.

export const playhead = Object.assign(new EventTarget(), { id: null, position: 0 });

// The place in a film of `count` frames, with a fraction between two. A film that is not playing rests on its last.
export const placeIn = (id, count) => (id && id === playhead.id ? Math.min(playhead.position, count - 1) : count - 1);
