// Reruns the whole page when the visitor goes back or forward, and when the connection returns.
// Streamlit would wait for the next click, and a restarted server ignores one that comes from the page's live part.

import { isConnected, mountable } from "./channel.js";
import { element } from "./dom.js";

const OFFLINE = "No connection to the server. Leave this tab open, and it goes on when the connection returns.";

class Connection {
  closing = new AbortController();

  constructor(parent, channel) {
    addEventListener("popstate", () => channel.send("navigate", { query: location.search }), { signal: this.closing.signal });
    this.note = document.body.appendChild(element("div", { className: "dv-offline", role: "status" }));
    this.watching = new MutationObserver(() => {
      this.note.textContent = isConnected() ? "" : OFFLINE;
      if (isConnected()) channel.send("reconnected");
    });
    this.watching.observe(parent.closest(".stApp"), { attributeFilter: ["data-test-connection-state"] });
  }

  update() {}

  close() {
    this.closing.abort();
    this.watching.disconnect();
    this.note.remove();
  }
}

export default mountable(Connection);
