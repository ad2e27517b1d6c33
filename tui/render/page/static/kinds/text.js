// A worded text: as it is seen, and as it is spoken.

import { h } from "../vendor/preact.js";
import { colourOf } from "./card.js";
import { Shape } from "./shapes.js";

/** @import { Piece, Text, Tone } from "../types.js" */
/** @import { Node } from "../vendor/preact.js" */

/**
 * @param {Text | undefined} text
 * @returns {[Piece, Tone][]}
 */
export function spansOf(text) {
  if (text === undefined || text === "") return [];
  if (typeof text !== "object") return [[String(text), "text"]];
  return "spans" in text ? text.spans : [[text, "text"]];
}

/** @param {Text | undefined} text */
export const isEmpty = (text) => spansOf(text).length === 0;

/**
 * A picture, with words for whoever cannot see it.
 * @param {string} name
 * @param {string} classes
 * @param {Node} picture
 */
export function Named(name, classes, picture) {
  return h("span", { class: classes, ...(name ? { role: "img", "aria-label": name } : {}) }, picture);
}

/**
 * @param {Piece} piece
 * @returns {Node}
 */
function drawn(piece) {
  // A name in a script that runs from right to left must not take its neighbours along.
  if (typeof piece === "string") return /[^ -~…]/.test(piece) ? h("bdi", null, piece) : piece;
  if ("card" in piece) return Named(piece.name, `chip ${colourOf(piece)}`, [piece.rank, Shape(piece.suit)]);
  if ("mark" in piece) return piece.mark === "says" ? ":" : Named(piece.name, "mark", piece.emoji ?? Shape(piece.mark));
  if ("typed" in piece) return h("bdi", { dir: "auto" }, piece.typed.text);
  if ("gap" in piece) return " · ";
  if ("tally" in piece) {
    const { done, total } = piece.tally;
    const pips = Array.from({ length: Math.max(done, total) }, (_, index) => index < done);
    return Named(
      piece.name,
      "tally",
      pips.map((isDone) => (isDone ? Shape("full", "accent") : Shape("half"))),
    );
  }
  if ("share" in piece) {
    const share = piece.share.score / Math.max(1, piece.share.greatest);
    return h("span", { class: "share" }, h("span", { style: { width: `${100 * share}%` } }));
  }
  if ("steps" in piece) {
    const marks = piece.steps.marks.map((mark) => h("span", null, typeof mark === "number" ? mark : drawn(mark), " "));
    return h("span", { class: "steps" }, marks);
  }
  return null;
}

/** @param {Text | undefined} text */
export function Words(text) {
  return spansOf(text).map(([piece, tone]) =>
    tone === "text" ? drawn(piece) : h("span", { class: tone }, drawn(piece)),
  );
}

/** @param {Piece} piece */
function said(piece) {
  if (typeof piece === "string") return piece;
  if ("mark" in piece && piece.mark === "says") return ":";
  if ("name" in piece) return ` ${piece.name} `;
  if ("typed" in piece) return piece.typed.text;
  return "gap" in piece ? ", " : "";
}

/** @param {Text | undefined} text */
export function spoken(text) {
  const words = spansOf(text).map(([piece]) => said(piece));
  return words
    .join("")
    .replace(/ +/g, " ")
    .replace(/ ([.,])/g, "$1")
    .trim();
}
