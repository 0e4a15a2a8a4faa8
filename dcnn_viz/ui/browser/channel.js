// The line between a component and Python (see ui/widgets/bridge.py): gestures go up in order, large data comes down once.

const ARRAYS = { float32: Float32Array, int32: Int32Array, int16: Int16Array, uint8: Uint8Array };
const RESEND_AFTER = 3000;
const channels = new Map();
let lastNumber = 0;

function decode(value, arrays) {
  if (!value || typeof value !== "object" || Array.isArray(value)) return value;
  if (value.dtype in ARRAYS) return new ARRAYS[value.dtype](arrays.slice(...value.span).buffer);
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, decode(each, arrays)]));
}

export const isConnected = () => document.querySelector(".stApp").dataset.testConnectionState === "CONNECTED";

class Channel {
  pending = [];
  #parcels = new Map();

  // Every message repeats the events that Python has not confirmed, so none is lost when reruns overtake each other.
  // Each names the graph that it was made on.
  send(type, details = {}) {
    const event = { number: ++lastNumber, type, graph: this.component.data.graph, ...details };
    this.pending.push(event);
    this.isRepeated = false;
    this.#flush();
    return event;
  }

  repeatOnce() {
    if (!this.isRepeated) this.#flush();
    this.isRepeated = true;
  }

  #flush(patience = RESEND_AFTER) {
    clearTimeout(this.timer);
    this.isStalled = !this.component.parentElement.isConnected;
    if (!this.pending.length || this.isStalled) return;
    if (isConnected()) this.component.setTriggerValue("events", this.pending);
    // A large message on a slow line must not be sent again and again.
    this.timer = setTimeout(() => this.#flush(isConnected() ? 2 * patience : RESEND_AFTER), patience);
  }

  // What was held up by the lack of a component or a session goes now.
  attach(component) {
    const isDue = this.isStalled || component.data.session !== this.component?.data.session;
    this.component = component;
    this.pending = this.pending.filter((event) => event.number > component.data.confirmed);
    if (isDue) queueMicrotask(() => this.#flush());
  }

  // The parcels by name, or null while one is being asked for again.
  open(parcels) {
    for (const [name, parcel] of Object.entries(parcels)) {
      const isNew = this.#parcels.get(name)?.id !== parcel.id;
      if (isNew && "body" in parcel) this.#parcels.set(name, { id: parcel.id, body: decode(parcel.body, this.component.arrays) });
    }
    const names = Object.keys(parcels);
    for (const name of this.#parcels.keys()) if (!(name in parcels)) this.#parcels.delete(name);
    if (names.every((name) => this.#parcels.get(name)?.id === parcels[name].id)) {
      return Object.fromEntries(names.map((name) => [name, this.#parcels.get(name).body]));
    }
    if (!this.pending.some((event) => event.type === "resend")) this.send("resend");
    return null;
  }
}

export const repeatUnconfirmed = () => channels.forEach((channel) => channel.repeatOnce());

export function channelOf(component) {
  const { key } = component.data;
  if (!channels.has(key)) channels.set(key, new Channel());
  const channel = channels.get(key);
  channel.attach(component);
  return channel;
}

// A component's entry point: one `View` for each mounted element, updated whenever data or theme change.
export function mountable(View) {
  const views = new WeakMap();
  return (component) => {
    const parent = component.parentElement;
    const channel = channelOf(component);
    if (!views.has(parent)) views.set(parent, new View(parent, channel));
    const view = views.get(parent);
    const parcels = channel.open(component.data.parcels);
    if (parcels) view.update({ ...component.data, ...parcels });
    // Streamlit also calls this when newer data overtakes an update, and then the view must live on.
    return () => setTimeout(() => parent.isConnected || view.close());
  };
}
