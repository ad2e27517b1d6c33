// What the page asks of the device: its size, its wake lock, its files and its clipboard.

import { changed, state } from "./state.js";
import { WORDS } from "./words.js";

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
/** @type {HTMLVideoElement | undefined} */
let video;

// Plain http has no wake lock, but a device stays awake while a film plays. This one is blank and silent.
async function playFilm() {
  if (!video) {
    video = Object.assign(document.createElement("video"), { id: "awake", loop: true, muted: true, playsInline: true });
    video.setAttribute("aria-hidden", "true");
    document.body.append(video);
    // Safari plays from a server only if that answers for parts of a file.
    video.src = URL.createObjectURL(await (await fetch("awake.mp4")).blob());
  }
  if (wantsLock) await video.play();
}

function fallBack() {
  playFilm().catch(() => undefined);
  return undefined;
}

/** @param {boolean} wanted */
export function stayAwake(wanted) {
  wantsLock = wanted;
  lock?.then((held) => held?.release());
  lock = undefined;
  if (!wanted || document.hidden) video?.pause();
  else if (navigator.wakeLock) lock = navigator.wakeLock.request("screen").catch(fallBack);
  else fallBack();
}

// A phone that is saving power plays only within a tap.
addEventListener("click", () => wantsLock && video?.paused && fallBack(), true);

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
  state.note = document.execCommand("copy") ? WORDS.copied : WORDS.notCopied;
  field.remove();
  changed();
}

/**
 * Plain http and most desktops cannot share, so there it is copied.
 * @param {string} text
 */
export function share(text) {
  if (navigator.share) navigator.share({ text }).catch(() => undefined);
  else copy(text);
}
