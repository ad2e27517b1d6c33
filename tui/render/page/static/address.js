// The page's address, which names the table; and the browser's Back, which is the app's.

import { changed, state } from "./state.js";
import { root } from "./storage.js";
import { send } from "./taps.js";

let address = location.origin + location.pathname + location.search;
let watching = Boolean(history.state?.watching);
// Whether we are taking our own entry off the history, which is no press of Back.
let isUnwinding = false;

export function arrivedAt() {
  const table = location.pathname.slice(root.pathname.length).match(/^t\/(\w+)/i)?.[1] ?? "";
  return { table, watching };
}

/**
 * @param {string} code
 * @param {boolean} onlyWatching
 */
export function showAddress(code, onlyWatching) {
  address = new URL(code ? `t/${code}` : "", root).href;
  watching = onlyWatching;
  restoreAddress();
}

function restoreAddress() {
  history.replaceState({ watching, catchesBack: history.state?.catchesBack }, "", address);
}

/** The button that Back and Escape stand for. */
export function wayBack() {
  if (state.gate || state.ended) return undefined;
  if (state.question) return state.question.buttons?.find((button) => !button.is_main);
  return state.buttons.back ?? undefined;
}

// While the app has a step to go back, one more entry in the history catches Back. Otherwise Back leaves the site.
export function followBack() {
  if (isUnwinding || !state.view) return;
  const isWanted = state.menuIsOpen || wayBack() !== undefined;
  if (isWanted && !history.state?.catchesBack) {
    history.pushState({ watching, catchesBack: true }, "", address);
  } else if (!isWanted && history.state?.catchesBack) {
    isUnwinding = true;
    history.back();
  }
}

addEventListener("popstate", () => {
  restoreAddress();
  const wasPressed = !isUnwinding && !history.state.catchesBack;
  isUnwinding = false;
  if (wasPressed && state.menuIsOpen) state.menuIsOpen = false;
  else if (wasPressed) send(wayBack()?.action ?? "");
  changed();
});
