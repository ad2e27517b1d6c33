// Things to choose from: tiles with cards on them, or the rows of a menu.

import { state } from "../state.js";
import { tapping } from "../taps.js";
import { h } from "../vendor/preact.js";
import { filled, WORDS } from "../words.js";
import { Face } from "./card.js";
import { Shape } from "./shapes.js";
import { isEmpty, spoken, Words } from "./text.js";

/** @import { Choice, Text } from "../types.js" */

/**
 * @param {string} classes
 * @param {Text | undefined} text
 */
function Line(classes, text) {
  return !isEmpty(text) && h("span", { class: classes }, Words(text));
}

/**
 * @param {Choice} choice
 * @param {boolean} isCurrent
 */
function Tile({ label, action, detail, note, picture, cards = [] }, isCurrent) {
  const fan = cards.map((card) => Face(card));
  return h(
    "button",
    { ...tapping(action), class: "tile", "aria-pressed": isCurrent },
    picture ? h("span", { class: "picture", "aria-hidden": true }, picture.emoji) : h("span", { class: "fan" }, fan),
    Line("label", label),
    Line("detail", detail),
    Line("note", note),
  );
}

/**
 * @param {Choice} choice
 * @param {{isMain: boolean, isCurrent: boolean, isExplained: boolean}} how
 */
function Option({ label, action, detail, note, setting }, { isMain, isCurrent, isExplained }) {
  const classes = ["option", isMain && "main", isCurrent && !state.touch && "cursor"].filter(Boolean).join(" ");
  const words = h("span", { class: "words" }, Line("label", label), " ", Line("detail", isExplained ? note : detail));
  const name = setting && filled(WORDS.change, spoken(setting.label));
  return [
    h("button", { ...tapping(action), class: classes }, words, Shape("on")),
    setting &&
      h("button", { ...tapping(setting.action), class: "button setting", "aria-label": name }, Words(setting.label)),
  ];
}

/** @param {import("../types.js").Choices} value */
export function Choices({ choices, current, layout }) {
  // A menu's first row is the main action, where no button is.
  const leads = current !== undefined && !state.buttons.large.length;
  const items = choices.map((choice, index) => {
    const isCurrent = index === current;
    const how = { isMain: leads && index === 0, isCurrent, isExplained: layout === "explained" };
    return h("li", null, layout === "tiles" || layout === "pictures" ? Tile(choice, isCurrent) : Option(choice, how));
  });
  return h("ul", null, items);
}
