// The screen's actions: the large ones, a few small ones, and the rest behind More.

import { isKept, saveKeepsake } from "./keepsake.js";
import { changed, isTelevision, state } from "./state.js";
import { landedOnSomethingNew, tapping } from "./taps.js";
import { h } from "./vendor/preact.js";
import { waitsForATap } from "./voice.js";
import { WORDS } from "./words.js";

/** @import { Button } from "./types.js" */

/** @param {Button} button */
export function ActionButton(button) {
  const classes = ["button", button.colour, button.is_main && "main", button.is_pointed_at && "pointed"]
    .filter(Boolean)
    .join(" ");
  const key = !state.touch && h("kbd", { "aria-hidden": true, "data-key": button.key });
  return h(
    "button",
    { ...tapping(button.action), class: classes, "data-picture": button.picture, "aria-label": button.name },
    button.name,
    key,
  );
}

/** @param {Button} button */
function ReactionButton({ action, name, picture = "" }) {
  return h("button", { ...tapping(action), "aria-label": name, "data-picture": picture });
}

function SaveButton() {
  return h("button", { type: "button", class: "button", onClick: saveKeepsake }, WORDS.save);
}

/**
 * @param {boolean} isOpen
 * @returns {(event: MouseEvent) => void}
 */
function settingMenu(isOpen) {
  return (event) => {
    if (landedOnSomethingNew(event, `menu ${isOpen}`)) return;
    state.menuIsOpen = isOpen;
    changed();
  };
}

export function Actions() {
  const { large, small, more, reactions } = state.buttons;
  const save = state.keepsake && !isTelevision && SaveButton();
  if (isKept()) return save && h("nav", { id: "actions", "aria-label": WORDS.actions }, save);
  if (!large.length && !small.length && !more.length) return null;
  const moreButton =
    more.length > 0 &&
    h("button", { type: "button", class: "button", "aria-haspopup": "dialog", onClick: settingMenu(true) }, WORDS.more);
  return h(
    "nav",
    { id: "actions", class: reactions.length ? "waiting" : "", "aria-label": WORDS.actions },
    large.length > 0 && h("div", { class: "large" }, large.map(ActionButton)),
    (small.length > 0 || !reactions.length) &&
      h("div", { class: "small" }, small.map(ActionButton), save, !reactions.length && moreButton),
    reactions.length > 0 && h("div", { class: "reactions" }, reactions.map(ReactionButton), moreButton),
  );
}

/** It keeps to the half of the window that was not last tapped, until it goes. */
let apartIsLow = false;
let apartWasShown = false;

export function Apart() {
  const { apart } = state.buttons;
  if (!apartWasShown) apartIsLow = state.tappedHigh;
  apartWasShown = Boolean(apart);
  return apart && !state.question && h("div", { id: "apart", class: apartIsLow ? "low" : "high" }, ActionButton(apart));
}

/** A browser speaks only after a tap. Were that a tap on a card, it would cut the question off. */
export function Starter() {
  const properties = { type: "button", id: "starter", "aria-label": WORDS.start, onClick: changed };
  return waitsForATap() && h("button", properties, "▶");
}

export function MoreMenu() {
  if (!state.menuIsOpen || !state.buttons.more.length || state.question) return null;

  function close() {
    state.menuIsOpen = false;
    changed();
  }

  /** @param {MouseEvent} event */
  function closeFromOutside(event) {
    if (event.target === event.currentTarget) settingMenu(false)(event);
  }

  return h(
    "dialog",
    { id: "menu", "aria-label": WORDS.moreActions, tabIndex: -1, onClose: close, onClick: closeFromOutside },
    h(
      "div",
      null,
      state.buttons.more.map((button) => h("div", { key: button.name }, ActionButton(button))),
      h("button", { type: "button", class: "button shut", onClick: settingMenu(false) }, WORDS.closeMenu),
    ),
  );
}
