// Reruns the whole page when the visitor goes back or forward, and when the connection returns.
// Streamlit would wait for the next click, and a restarted server ignores one that comes from the page's live part.

import { isConnected, mountable } from "./channel.js";

class Connection {
  closing = new AbortController();

  constructor(parent, channel) {
    addEventListener("popstate", () => channel.send("navigate", { query: location.search }), { signal: this.closing.signal });
    this.watching = new MutationObserver(() => isConnected() && channel.send("reconnected"));
    this.watching.observe(parent.closest(".stApp"), { attributeFilter: ["data-test-connection-state"] });
  }

  update() {}

  close() {
    this.closing.abort();
    this.watching.disconnect();
  }
}

export default mountable(Connection);
