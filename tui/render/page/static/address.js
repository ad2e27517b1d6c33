// The page's address, which names the table; and the browser's Back, which is the app's.

import { changed, state } from "./state.js";
import { root } from "./storage.js";
import { send } from "./taps.js";

let address = location.origin + location.pathname + location.search;
let watching = Boolean(history.state?.watching);
// Whether we are taking our own entry off the history, which is no press of Back.
let isUnwinding = false;
const ENTRIES = 6;
// How many of our own entries lie behind the present one; and whether there has been a tap since the last Back.
let entries = Number(history.state?.catchesBack ?? 0);
let hasBeenTapped = false;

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

// While the app has a step to go back, entries of our own in the history catch Back. Otherwise Back leaves the site.
// Chrome skips entries that were not added for a tap, so each tap adds enough for several steps.
export function followBack() {
  if (isUnwinding || !state.view) return;
  const isWanted = state.menuIsOpen || wayBack() !== undefined;
  while (isWanted && hasBeenTapped && entries < ENTRIES) {
    entries++;
    history.pushState({ watching, catchesBack: entries }, "", address);
  }
  if (!isWanted && entries) {
    isUnwinding = true;
    history.go(-entries);
  }
}

function noteTap() {
  hasBeenTapped = true;
}

for (const kind of ["click", "keydown"]) {
  addEventListener(kind, noteTap, true);
}

addEventListener("popstate", () => {
  restoreAddress();
  const left = Number(history.state.catchesBack ?? 0);
  const wasPressed = !isUnwinding && left < entries;
  entries = left;
  isUnwinding = false;
  if (wasPressed) hasBeenTapped = false;
  if (wasPressed && state.menuIsOpen) state.menuIsOpen = false;
  else if (wasPressed) send(wayBack()?.action ?? "");
  changed();
});
