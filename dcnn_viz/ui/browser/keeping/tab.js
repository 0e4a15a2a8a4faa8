// What a tab hands to the page that follows it in a reload.
// It lies in sessionStorage only between the two pages, so a duplicated tab finds none and starts as a new one.

const KEY = `dcnn-viz:${location.pathname}`;

function take() {
  try {
    const handed = JSON.parse(sessionStorage.getItem(KEY));
    sessionStorage.removeItem(KEY);
    return handed;
  } catch {
    return null; // storage is forbidden
  }
}

// `left` is where the tab was in its last session: the arguments of resume() in ui/state/returning.py.
export const tab = take() ?? { id: crypto.getRandomValues(new Uint32Array(2)).join("-"), left: null, forgotten: [] };

addEventListener("pagehide", () => sessionStorage.setItem(KEY, JSON.stringify(tab)));
addEventListener("pageshow", take);
