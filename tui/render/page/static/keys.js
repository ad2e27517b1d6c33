// The keyboard. Its keys go to the app as over SSH, except for those that belong to any page.

import { wayBack } from "./address.js";
import { line } from "./line.js";
import { changed, state } from "./state.js";
import { send } from "./taps.js";

/** @type {Record<string, string>} */
const SCROLLING_KEYS = {
  " ": "space",
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  Home: "home",
  End: "end",
  PageUp: "pageup",
  PageDown: "pagedown",
};
const OTHER_KEYS = ["Enter", "Escape", "Backspace", "Delete"];

/**
 * The app's name for a key. It is empty for one that the app has no use for, and for Tab, which moves the focus.
 * @param {string} key
 */
function keyName(key) {
  if (key in SCROLLING_KEYS) return SCROLLING_KEYS[key];
  if ([...key].length === 1) return key;
  return OTHER_KEYS.includes(key) ? key.toLowerCase() : "";
}

/** @param {KeyboardEvent} event */
export function belongsToAnInputMethod(event) {
  // Safari ends the composition before it tells of the key that ended it, and gives that key this code.
  return event.isComposing || event.keyCode === 229;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  // AltGr, which some layouts need for ? and the digits, comes as ctrl and alt.
  const isChord = event.metaKey || event.ctrlKey !== event.altKey;
  if (isChord || state.gate || state.ended || state.menuIsOpen) return;
  if (state.question?.limit) {
    if (event.key === "Escape" && !belongsToAnInputMethod(event)) {
      event.preventDefault();
      send(wayBack()?.action ?? "");
      changed();
    }
    return;
  }
  const key = keyName(event.key);
  const pressesAButton = event.target instanceof HTMLButtonElement && (key === "enter" || key === "space");
  if (!key || pressesAButton) return;
  const scrolls = event.key in SCROLLING_KEYS && !state.takes.includes(key);
  if (!scrolls) event.preventDefault();
  // A held key that can make a move counts once.
  if (event.repeat && /^(\p{L}|enter|delete)$/u.test(key)) return;
  line.send("key", key);
}

export function listenToKeys() {
  addEventListener("keydown", onKey);
}
