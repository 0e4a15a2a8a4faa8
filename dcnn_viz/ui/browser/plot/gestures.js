// Turns pointers and keys on the plot into camera moves and into events for Python. Nothing is sent before release.

const CLICK_WITHIN = 5;

function encloses(loop, [x, y]) {
  return loop.reduce((inside, [x1, y1], i) => {
    const [x2, y2] = loop.at(i - 1);
    return y1 > y !== y2 > y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1) ? !inside : inside;
  }, false);
}

export function listen(view) {
  const { stage, camera, drawing, selection, tip } = view;
  const pointers = new Map();
  let drag = null;

  const pointOf = (event) => {
    const box = stage.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };
  const pick = (event) => drawing.projection.pick(pointOf(event), view.picksEdges, event.pointerType === "touch" ? 12 : 5);
  const tool = () => (view.data.editing ? view.tools.name : null);
  const spot = (point) => camera.toLayout(...point).map((value) => +value.toFixed(3));
  const paint = (things) => {
    const ids = things.map((thing) => view.sketch.idOf(thing)).filter((id) => id !== undefined);
    if (ids.length) view.act("paint", { ids, label: view.tools.brush });
  };

  function click(thing, point) {
    if (tool() === "Paint") return thing && paint([thing]);
    if (tool() === "Draw" && !thing) return view.act("add", { id: String(view.sketch.freeNumber), at: spot(point) });
    return tool() === "Erase" ? thing && selection.remove(thing) : selection.select(thing);
  }

  function pinch(point, before, other) {
    const spread = (each) => Math.hypot(each[0] - other[0], each[1] - other[1]) || 1;
    camera.zoom(spread(point) / spread(before), ...other);
    camera.pan((point[0] - before[0]) / 2, (point[1] - before[1]) / 2);
  }

  const surface = drawing.canvases.at(-1);
  surface.onpointerdown = (event) => {
    if (event.button || !drawing.projection) return;
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    const thing = pick(event);
    const id = thing?.node === undefined ? null : view.sketch.ids[thing.node];
    const kind = tool() === "Paint" ? "lasso" : id !== null && { Draw: "link", Move: "move" }[tool()];
    drag = pointers.size > 1 ? null : { id, kind: kind || "pan", trail: [pointOf(event)], moved: false };
  };

  surface.onpointermove = (event) => {
    if (!drawing.projection) return;
    const [point, before] = [pointOf(event), pointers.get(event.pointerId)];
    tip.show(before ? null : point);
    surface.style.cursor = tip.point ? "pointer" : tool() && tool() !== "Move" ? "crosshair" : "grab";
    if (!before) return;
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (drag && !drag.moved && Math.hypot(point[0] - before[0], point[1] - before[1]) < CLICK_WITHIN) return;
    pointers.set(event.pointerId, point);
    if (other) pinch(point, before, other);
    else if (drag) {
      drag.moved = true;
      if (drag.kind === "pan") camera.pan(point[0] - before[0], point[1] - before[1]);
      else if (drag.kind === "move") view.sketch.preview({ id: drag.id, at: spot(point) });
      else view.trail = drag.trail = [...(drag.kind === "link" ? drag.trail.slice(0, 1) : drag.trail), point];
    }
    view.redraw();
  };

  surface.onpointerup = surface.onpointercancel = (event) => {
    pointers.delete(event.pointerId);
    const [ended, point] = [drag, pointOf(event)];
    drag = view.trail = null;
    view.redraw();
    if (!ended || event.type === "pointercancel") return;
    const thing = pick(event);
    if (!ended.moved) click(thing, point);
    else if (ended.kind === "move") view.act("move", { id: ended.id, at: spot(point) });
    else if (ended.kind === "lasso") {
      const { sketch } = view;
      const edges = Array.from({ length: sketch.geometry.ids.length - sketch.count }, (_, edge) => ({ edge }));
      const things = [...sketch.ids.map((_, node) => ({ node })), ...edges];
      paint(things.filter((each) => encloses(ended.trail, drawing.projection.pointOf(each))));
    } else if (ended.kind === "link" && thing?.node !== undefined && view.sketch.ids[thing.node] !== ended.id) {
      view.act("link", { source: ended.id, target: view.sketch.ids[thing.node] });
    }
  };

  surface.onpointerleave = () => tip.show(null);
  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      camera.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.0015)), ...pointOf(event));
      view.redraw();
    },
    { passive: false },
  );

  stage.onkeydown = (event) => {
    if (event.target !== stage) return;
    const step = { ArrowLeft: [40, 0], ArrowRight: [-40, 0], ArrowUp: [0, 40], ArrowDown: [0, -40] }[event.key];
    const node = selection.thing?.node;
    if (step && event.shiftKey && view.data.editing && node !== undefined) {
      const [left, top] = drawing.projection.point(node);
      view.act("move", { id: view.sketch.ids[node], at: spot([left - step[0] / 2, top - step[1] / 2]) });
    } else if (step) camera.pan(...step);
    else if (view.data.editing && ["Delete", "Backspace"].includes(event.key)) selection.remove();
    else return;
    event.preventDefault();
    view.redraw();
  };

  document.addEventListener(
    "keydown",
    (event) => {
      const isTyping = event.target.matches("textarea, input:not([type=range])");
      const key = (event.ctrlKey || event.metaKey) && !isTyping && event.key.toLowerCase();
      if (key !== "z" && key !== "y") return;
      event.preventDefault();
      view.act(key === "y" || event.shiftKey ? "redo" : "undo");
    },
    { signal: view.closing.signal },
  );
}
