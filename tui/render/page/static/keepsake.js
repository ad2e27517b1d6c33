// A screen that outlasts its server, such as the end of the night.

import { download } from "./device.js";
import { isTelevision, state } from "./state.js";
import { inBrowser } from "./storage.js";

/** Whether the line has gone, and the page shows what it has kept. */
export const isKept = () => state.keepsake && Boolean(state.offline);

/** Call it after each message. A phone may drop the tab, and later bring the page back from its cache. */
export function noteKeepsake() {
  if (isTelevision) return;
  const { slots, values } = state;
  if (state.keepsake) inBrowser.set("keepsake", JSON.stringify({ address: location.href, slots, values }));
  else if (!state.keeps && inBrowser.get("keepsake")) inBrowser.set("keepsake", "");
}

export function bringOutKeepsake() {
  const { address, slots, values } = JSON.parse(inBrowser.get("keepsake") || "{}");
  if (address === location.href) Object.assign(state, { keepsake: true, slots, values });
}

export function saveKeepsake() {
  const parts = /** @type {NodeListOf<HTMLElement>} */ (
    document.querySelectorAll("h1, .zone-middle p, .zone-middle li")
  );
  const lines = [...parts].map((part) => (part.dataset.line ?? part.innerText).replace(/\s+/g, " ").trim());
  download("card-table.txt", `${lines.join("\n")}\n`);
}
