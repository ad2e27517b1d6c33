// A hand. No card hides the side of another, so every pip shows and every card has room for a finger.

import { isSideways, state } from "../state.js";
import { tapping } from "../taps.js";
import { h } from "../vendor/preact.js";
import { filled, WORDS } from "../words.js";
import { Back, countedName, Face, keysOf } from "./card.js";

const FINGER = 44;
const GAP = 4;
const TALLNESS = 1.4;
// Another row must make the cards this much larger to be worth it.
const WORTH_A_ROW = 1.25;

/** @param {boolean} isOrnament */
function room(isOrnament) {
  if (isOrnament) return { width: Math.min(state.width - 48, 420), height: Math.min(state.height / 6, 130) };
  if (isSideways()) return { width: state.width - 180, height: state.height * 0.28 };
  return { width: Math.min(state.width, 980) - 12, height: Math.min(Math.max((state.height - 370) * 0.54, 100), 260) };
}

/**
 * How wide the cards are, how many go in a row, and how far apart the rows are.
 * @param {number} count
 * @param {{width: number, height: number}} room
 */
function arrange(count, { width, height }, mustShowPips = false) {
  let best = { card: 0, across: count };
  for (let rows = 1; rows <= count; rows++) {
    const across = Math.ceil(count / rows);
    const card = Math.min(width / across - GAP, (height / rows - GAP) / TALLNESS, 130);
    if (card > best.card * WORTH_A_ROW) best = { card, across };
  }
  if (best.card + GAP >= FINGER) return { ...best, pitch: best.card * TALLNESS + GAP };
  // Each row then lies a little over the one before. For a child who counts the pips, the page scrolls in place of that.
  const rows = Math.ceil(count / Math.floor(width / FINGER));
  const across = Math.ceil(count / rows);
  const card = Math.min(width / across, 56) - GAP;
  return { card, across, pitch: mustShowPips ? card * TALLNESS + GAP : FINGER + 2 };
}

/**
 * @param {import("../types.js").Cards} hand
 * @param {string} slot
 */
export function Hand({ cards = [], face_down = 0, picked = [], action, cursor, countable, ...hand }, slot) {
  const count = cards.length + face_down;
  const isOrnament = slot !== "hand";
  if (!count) return null;
  const { card, across, pitch } = arrange(count, room(isOrnament), countable);
  const style = { "--card": `${card}px`, "--pitch": `${pitch}px`, maxWidth: `${across * (card + GAP) + 1}px` };
  const keys = keysOf(cards, slot);

  const faces = cards.map((each, index) => {
    const isNew = index === hand.new;
    const classes = [
      isNew && "new",
      index === cursor && !state.touch && "cursor",
      picked.includes(index) && "picked",
      hand.pointed?.includes(index) && "pointed",
    ];
    const name = countable ? countedName(each) : each.name;
    const properties = {
      class: ["held", ...classes].filter(Boolean).join(" "),
      "aria-label": isNew ? `${name}, ${WORDS.newCard}` : name,
      "data-new": isNew ? WORDS.newCard : undefined,
    };
    const choosable = { ...tapping(`${action}(${index})`), "aria-pressed": picked.includes(index) };
    const holder = action
      ? h("button", { ...properties, ...choosable }, Face(each, countable))
      : h("div", { ...properties, role: "img" }, Face(each, countable));
    return h("li", { key: keys[index], "data-card": keys[index] }, holder);
  });
  const backs = Array.from({ length: face_down }, () =>
    h("li", { "aria-hidden": true }, h("div", { class: "held" }, Back())),
  );
  const name = face_down ? filled(WORDS.faceDown, face_down) : WORDS.hand;
  const classes = [countable && "countable", hand.celebrating && "celebrating"].filter(Boolean).join(" ");
  const said = isOrnament ? { "aria-hidden": true } : { "aria-label": name, role: cards.length ? undefined : "img" };
  return h("ul", { style, class: classes, ...said }, faces, backs);
}
