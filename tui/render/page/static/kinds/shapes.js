// Suits and signs, drawn, since a phone would turn their characters into emoji. Each fills a square of 20.

import { h } from "../vendor/preact.js";

/** @type {Record<string, string>} */
export const SHAPES = {
  H: "M10 19C3 13 .5 9.6.5 6.1a5 5 0 0 1 9.5-2 5 5 0 0 1 9.5 2C19.5 9.6 17 13 10 19z",
  D: "M10 0q3.5 5.5 8 10-4.5 4.5-8 10-3.5-5.5-8-10 4.5-4.5 8-10z",
  S: "M10 0c6 5.5 9 8 9 11.5a4.3 4.3 0 0 1-8 2.2c.2 3 1 4.8 3 6.3H6c2-1.5 2.8-3.3 3-6.3a4.3 4.3 0 0 1-8-2.2C1 8 4 5.5 10 0z",
  C: "M10 0a4.6 4.6 0 0 1 3.6 7.5 4.6 4.6 0 1 1-2.7 6.3c.2 3 1 4.7 3.1 6.2H6c2.1-1.5 2.9-3.2 3.1-6.2a4.6 4.6 0 1 1-2.7-6.3A4.6 4.6 0 0 1 10 0z",
  right: "M7.5 17 1 10.5l2.5-2.5 4 4 9-9L19 5.5z",
  wrong: "M4.5 2 10 7.5 15.5 2 18 4.5 12.5 10l5.5 5.5-2.5 2.5-5.5-5.5L4.5 18 2 15.5 7.5 10 2 4.5z",
  star: "m10 .5 2.9 6.3 6.9.8-5.1 4.7 1.4 6.8-6.1-3.4-6.1 3.4 1.4-6.8L.2 7.6l6.9-.8z",
  full: "M10 2a8 8 0 1 0 0 16 8 8 0 0 0 0-16z",
  half: "M10 2a8 8 0 1 0 0 16 8 8 0 0 0 0-16zm0 2.5a5.5 5.5 0 1 1 0 11 5.5 5.5 0 0 1 0-11z",
  empty: "M10 7.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  win: "M3 2h14v16H3z",
  loss: "M3 14h14v4H3z",
  "left-right": "M0 10l6-5v3.5h8V5l6 5-6 5v-3.5H6V15z",
  back: "m13 1.5 2.2 2.2L9 10l6.2 6.3-2.2 2.2L4.5 10z",
  on: "M7 1.5 4.8 3.7 11 10l-6.2 6.3L7 18.5l8.5-8.5z",
  sound:
    "M1 7h4l5-4.5v15L5 13H1zm11.5-.5a5 5 0 0 1 0 7l-1-1.2a3.4 3.4 0 0 0 0-4.6zM15 3.5a9 9 0 0 1 0 13l-1.1-1.2a7.4 7.4 0 0 0 0-10.6z",
  silent:
    "M1 7h4l5-4.5v15L5 13H1zm12-.5 2.4 2.3 2.3-2.3L19 7.7 16.6 10l2.4 2.3-1.3 1.2-2.3-2.3-2.4 2.3-1.2-1.2 2.3-2.3-2.3-2.3z",
};

/**
 * It is as large as the text round it, and a screen reader passes it by.
 * @param {string} name
 */
export function Shape(name, classes = "") {
  return h(
    "svg",
    { class: `shape ${classes}`, viewBox: "0 0 20 20", "aria-hidden": true },
    h("path", { d: SHAPES[name] }),
  );
}
