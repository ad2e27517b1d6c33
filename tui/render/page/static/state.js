// All that the page shows. Whoever changes it then calls `changed`.

import { root } from "./storage.js";

/** @import { Buttons, Question, Value } from "./types.js" */

/** @type {Buttons} */
export const NO_BUTTONS = { large: [], small: [], more: [], reactions: [], back: null, corner: null, apart: null };

export const state = {
  // From the server.
  screen: 0,
  // The number of the last message. A tap names it, so that it counts only for what was on show.
  view: 0,
  /** @type {string[]} */
  slots: [],
  /** @type {Record<string, Value>} */
  values: {},
  buttons: NO_BUTTONS,
  // Those of the keys that scroll a page which this screen takes for itself.
  /** @type {string[]} */
  takes: [],
  /** @type {Question | null} */
  question: null,
  problem: "",
  turn: false,
  // Whether this screen is to stay on show once the server has gone.
  keepsake: false,
  // Whether the last such screen still stands, under another.
  keeps: false,
  to_copy: "",
  refusals: 0,
  // Whether the last farewell was one after which it is no use to come back.
  shut_out: false,

  // The page's own.
  /** @type {Question | null} */
  gate: null,
  farewell: "",
  // Why there is no line just now; and whether it has ended, and waits to be asked.
  offline: "",
  ended: false,
  menuIsOpen: false,
  // What the page has to say of the last tap.
  note: "",
  // The buttons that have just changed their meaning rest until then.
  restsUntil: 0,
  // Whether the last tap was in the upper half of the window.
  tappedHigh: false,
  // The action that has been tapped, until the server answers.
  pending: "",
  width: innerWidth,
  height: innerHeight,
  touch: matchMedia("(pointer: coarse)").matches,
};

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

export function changed() {
  for (const listener of listeners) listener();
}

// What the address ends with, if this is not the usual page.
export const place =
  location.pathname
    .slice(root.pathname.length)
    .match(/(screen|sums)\/?$/i)?.[1]
    .toLowerCase() ?? "";
export const isTelevision = place === "screen";

// As in the stylesheets.
export const isNarrow = () => state.width < 700;
export const isSideways = () => state.height < 480 && state.width > state.height;
