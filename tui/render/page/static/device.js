// What the page asks of the device: its size, its wake lock, its files and its clipboard.

import { changed, state } from "./state.js";

export function followWindow() {
  function measure() {
    state.width = document.documentElement.clientWidth;
    state.height = document.documentElement.clientHeight;
    changed();
  }

  // A soft keyboard covers the bottom of the window, and a question must stay above it.
  function followKeyboard() {
    if (!visualViewport) return;
    const style = document.documentElement.style;
    style.setProperty("--seen-top", `${visualViewport.offsetTop}px`);
    style.setProperty("--seen-height", `${visualViewport.height}px`);
  }

  addEventListener("resize", measure);
  visualViewport?.addEventListener("resize", followKeyboard);
  visualViewport?.addEventListener("scroll", followKeyboard);
  followKeyboard();
  measure();
}

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;
let wantsLock = false;

/**
 * Plain http has no wake lock, and a browser may refuse one.
 * @param {boolean} wanted
 */
export function stayAwake(wanted) {
  wantsLock = wanted;
  lock?.then((held) => held?.release());
  lock = wanted && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => undefined) : undefined;
}

// A browser drops the lock whenever the page is hidden.
document.addEventListener("visibilitychange", () => stayAwake(wantsLock));

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

/**
 * The old way, since plain http has no `navigator.clipboard`.
 * @param {string} text
 */
export function copy(text) {
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "unseen" });
  document.body.append(field);
  field.select();
  document.execCommand("copy");
  field.remove();
}
