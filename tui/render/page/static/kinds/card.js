// A card's face and its back, on a sheet of 100 by 140.

import { h } from "../vendor/preact.js";
import { COURT } from "./court.js";
import { SHAPES } from "./shapes.js";

/** @import { Card } from "../types.js" */

const [LEFT, MIDDLE, RIGHT] = [25, 50, 75];
/** @type {(...rows: number[]) => number[][]} */
const sides = (...rows) => rows.flatMap((y) => [LEFT, RIGHT].map((x) => [x, y]));
/** @type {(...rows: number[]) => number[][]} */
const middle = (...rows) => rows.map((y) => [MIDDLE, y]);
// The centre of each pip, by the card's value. They keep clear of the rank, so that all can be counted.
const PIPS = [
  [],
  middle(84),
  middle(62, 110),
  middle(54, 86, 118),
  sides(60, 114),
  [...sides(56, 118), ...middle(87)],
  sides(55, 87, 119),
  [...sides(55, 87, 119), ...middle(71)],
  [...sides(55, 87, 119), ...middle(71, 103)],
  [...sides(52, 75, 99, 122), ...middle(87)],
  [...sides(52, 75, 99, 122), ...middle(63, 111)],
];
const PIP_SIZES = [0, 58, 34, 29, 30, 28, 26, 25, 25, 22, 22];

/** @param {Card} card */
export const colourOf = (card) => (card.suit === "H" || card.suit === "D" ? "red" : "black");

/**
 * @param {string} suit
 * @param {number[]} centre
 * @param {number} size
 */
function Pip(suit, [x, y], size, ink = "pip") {
  const transform = `translate(${x - size / 2} ${y - size / 2}) scale(${size / 20})`;
  return h("path", { class: ink, d: SHAPES[suit], transform });
}

/**
 * @param {Card} card
 * @param {import("./court.js").Figure} figure
 */
function Portrait(card, figure) {
  return h(
    "g",
    { class: `court suit-${card.suit}` },
    h("rect", { class: "panel", x: 7, y: 39, width: 86, height: 95, rx: 5 }),
    figure.map(([ink, d]) => h("path", { class: ink, d })),
    Pip(card.suit, [50, 126], 11, "emblem"),
  );
}

/**
 * A countable card has a pip for each point and no other, and an ace or a court card gives its value as a number.
 * @param {Card} card
 */
export function Face(card, countable = false) {
  const figure = countable ? undefined : COURT[card.card.slice(0, -1)];
  const needsNumber = countable && card.rank !== String(card.value);
  return h(
    "svg",
    { class: `card face ${colourOf(card)}`, viewBox: "0 0 100 140", "aria-hidden": true },
    h("rect", { class: "paper", x: 1, y: 1, width: 98, height: 138, rx: 9 }),
    h("text", { x: 9, y: 34 }, card.rank),
    needsNumber && h("text", { class: "value", x: 92, y: 32 }, `=${card.value}`),
    !countable && Pip(card.suit, [80, 21], figure ? 24 : 17, "index"),
    figure ? Portrait(card, figure) : PIPS[card.value].map((centre) => Pip(card.suit, centre, PIP_SIZES[card.value])),
  );
}

export function Back() {
  return h(
    "svg",
    { class: "card back", viewBox: "0 0 100 140", "aria-hidden": true },
    h("rect", { class: "paper", x: 1, y: 1, width: 98, height: 138, rx: 9 }),
    h("rect", { class: "field", x: 7, y: 7, width: 86, height: 126, rx: 5 }),
    h("path", { class: "lattice", d: "M13 13h74v114H13zM50 13l37 57-37 57-37-57zM13 13l74 114M87 13 13 127" }),
    h("circle", { class: "field lattice", cx: 50, cy: 70, r: 23 }),
    Pip("S", [50, 59], 12, "emblem"),
    Pip("H", [61, 70], 12, "emblem"),
    Pip("C", [50, 81], 12, "emblem"),
    Pip("D", [39, 70], 12, "emblem"),
  );
}

/** Where a card could lie. */
export function Outline(sign = "") {
  return h(
    "svg",
    { class: "card outline", viewBox: "0 0 100 140", "aria-hidden": true },
    h("rect", { x: 2, y: 2, width: 96, height: 136, rx: 9 }),
    h("text", { x: 50, y: 88 }, sign),
  );
}

/**
 * A name for each card that stays with it while others come and go. With two decks, a card may be there twice.
 * @param {Card[]} cards
 * @param {string} slot
 */
export function keysOf(cards, slot) {
  return cards.map(({ card }, index) => {
    const twinsBefore = cards.slice(0, index).filter((other) => other.card === card).length;
    return `${slot} ${card} ${twinsBefore}`;
  });
}

/**
 * The name of a countable card holds all that is written on it.
 * @param {Card} card
 */
export function countedName(card) {
  return card.rank === String(card.value) ? card.name : `${card.name}, ${card.rank}=${card.value}`;
}
