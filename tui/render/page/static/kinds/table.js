// Cards that lie in the middle: piles, a card that has been turned, a stack, and a sum.

import { state } from "../state.js";
import { tapping } from "../taps.js";
import { h } from "../vendor/preact.js";
import { filled, WORDS } from "../words.js";
import { Back, colourOf, Face, keysOf, Outline } from "./card.js";
import { Shape } from "./shapes.js";
import { isEmpty, Named, spoken, Words } from "./text.js";

/** @import { Card, Cards } from "../types.js" */
/** @import { Node } from "../vendor/preact.js" */

const MOST_IN_A_STACK = 14;
const LABEL_PX = 24;

/**
 * Its cards grow to fill whatever room the rest of the screen leaves.
 * @param {{across: number, largest: number, below?: number}} size how many cards' widths it needs, and its limits
 * @param {Node} content
 */
function Fitted({ across, largest, below = 0 }, content) {
  const properties = { class: "fit", "data-across": across, "data-largest": largest, "data-below": below };
  return h("div", properties, h("div", null, content));
}

export function fitCards() {
  for (const fit of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".fit"))) {
    const { across, largest, below } = fit.dataset;
    const byHeight = (fit.clientHeight - Number(below) - 8) / 1.4;
    fit.style.setProperty("--card", `${Math.min(fit.clientWidth / Number(across), byHeight, Number(largest))}px`);
  }
}

/** @param {import("../types.js").Piles} value */
export function Piles({ piles, countable }) {
  const buttons = piles.map((pile) => {
    const unseen = pile.face_down ? Back() : Outline();
    return h(
      "button",
      {
        ...tapping(pile.action),
        class: ["pile", pile.face_down && "thick", pile.pointed && "pointed"].filter(Boolean).join(" "),
      },
      h("span", { "data-place": "" }, pile.top ? Face(pile.top, countable) : unseen),
      h("span", { class: "unseen" }, spoken(pile.description)),
      h("span", { class: "label", "aria-hidden": true }, Words(pile.label)),
    );
  });
  return Fitted({ across: piles.length * 1.4, largest: state.width / 8 + 60, below: LABEL_PX }, buttons);
}

/** @param {boolean | undefined} right */
function verdict(right) {
  if (right === undefined) return "";
  return right ? "right" : "wrong";
}

/** @param {Cards} value */
export function Turned({ cards = [], right, captions = [], in_suspense }) {
  const [card] = cards;
  const badge = right !== undefined && h("span", { class: "badge" }, Shape(verdict(right)));
  const picture = [h("span", { "data-place": "" }, card ? Face(card) : Back()), badge];
  return [
    Fitted(
      { across: 1.3, largest: Math.max(240, state.height / 3) },
      Named(card?.name ?? filled(WORDS.faceDown, 1), `lying ${in_suspense ? "suspense" : verdict(right)}`, picture),
    ),
    captions.map((caption) => h("p", null, Words(caption))),
  ];
}

/**
 * @param {Cards} value
 * @param {string} slot
 */
export function Stack({ cards = [], groups = [], callouts = [] }, slot) {
  const callout = callouts.slice(-1)[0];
  if (callout) return h("p", { class: "callout" }, Words(callout.sentence));
  const keys = keysOf(cards, slot);
  const items = cards.map((card, index) =>
    h("li", { key: keys[index], "data-card": keys[index] }, Named(card.name, "", Face(card))),
  );
  const labels = groups.filter((group) => !isEmpty(group.label)).map((group) => h("span", null, Words(group.label)));
  return [
    cards.length > 0 && h("ul", { "aria-label": WORDS.stack }, items.slice(-MOST_IN_A_STACK)),
    h("p", { class: "groups" }, labels),
  ];
}

/**
 * @param {Node[]} terms
 * @returns {Node[]}
 */
function added(terms) {
  return terms.flatMap((term, index) => (index ? [h("b", null, "+"), term] : [term]));
}

/** @param {Card[]} cards */
function byColour(cards) {
  return ["black", "red"].map((colour) => cards.filter((card) => colourOf(card) === colour));
}

/** @param {Cards} value */
export function Sum({ cards = [], empty_places = 0, right, celebrating }) {
  const [blacks, reds] = byColour(cards).map((side) => side.map((card) => Named(card.name, "", Face(card, true))));
  const places = Array.from({ length: empty_places }, () => Named(WORDS.emptyPlace, "", Outline("?")));
  const terms = [added(blacks), h("b", null, "="), added([...reds, ...places])];
  const across = (cards.length + empty_places) * 1.42 - 0.3;
  return Fitted({ across, largest: 150 }, h("div", { class: `terms ${verdict(celebrating || right)}` }, terms));
}

/**
 * Black pips over red ones, in line, so that the longer row can be seen.
 * @param {Cards} value
 */
export function Counted({ cards = [] }) {
  return byColour(cards).map((side) => {
    const pips = side.flatMap((card, index) => Array(card.value).fill(Shape(card.suit, index % 2 ? "second" : "")));
    return Named(side.map((card) => card.value).join(" + "), `count ${side[0] ? colourOf(side[0]) : ""}`, pips);
  });
}
