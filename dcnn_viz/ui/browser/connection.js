// Reruns the whole page when the visitor goes back or forward, and when the connection returns.
// Streamlit would wait for the next click, and a restarted server ignores one that comes from the page's live part.

import { isConnected, mountable, repeatUnconfirmed } from "./channel.js";
import { element } from "./dom.js";

const ANSWERED_WITHIN = 100; // milliseconds from the end of a rerun until its components have their data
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
    const app = parent.closest(".stApp");
    this.watching.observe(app, { attributeFilter: ["data-test-connection-state"] });
    // A whole rerun discards the gestures that were still queued. They must come before the visitor's next step.
    this.idling = new MutationObserver(() => {
      clearTimeout(this.timer);
      if (app.dataset.testScriptState === "notRunning") this.timer = setTimeout(repeatUnconfirmed, ANSWERED_WITHIN);
    });
    this.idling.observe(app, { attributeFilter: ["data-test-script-state"] });
  }

  update() {}

  close() {
    this.closing.abort();
    this.watching.disconnect();
    this.idling.disconnect();
    this.note.remove();
  }
}

export default mountable(Connection);
