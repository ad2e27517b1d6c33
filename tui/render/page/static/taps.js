// Sending a tap, and showing at once that it was felt.

import { copy, share } from "./device.js";
import { line } from "./line.js";
import { play } from "./sounds.js";
import { changed, isTelevision, state } from "./state.js";

const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PX = 30;

let last = { time: -Infinity, x: 0, y: 0, meaning: "" };

/**
 * The second half of a double tap may land on whatever has taken the first one's place. The same button counts again.
 * @param {MouseEvent} event
 * @param {string} meaning
 */
export function landedOnSomethingNew(event, meaning) {
  // A key or a screen reader has pressed it.
  if (!event.detail) return false;
  const now = { time: performance.now(), x: event.clientX, y: event.clientY };
  const isSoon = now.time - last.time < DOUBLE_TAP_MS;
  const isNear = Math.hypot(now.x - last.x, now.y - last.y) < DOUBLE_TAP_PX;
  const isNew = isSoon && isNear && meaning !== last.meaning;
  state.tappedHigh = now.y < innerHeight / 2;
  last = { ...now, meaning: isNew ? last.meaning : meaning };
  // Left with the focus, it would take the Enter that is meant for the app.
  if (event.currentTarget instanceof HTMLElement) event.currentTarget.blur();
  return isNew;
}

/** @param {string} action */
export function send(action) {
  if (!action || !line.isOpen) return;
  line.send("tap", action, state.view);
  state.pending = action;
}

/**
 * The properties of a button that runs an action.
 * @param {string} action
 */
export function tapping(action) {
  // Each card, row or tile of a screen is one kind of thing: a tap on the next one along is meant.
  const kind = action.replace(/\(\d+.*/, "");
  return {
    type: "button",
    disabled: !action || isTelevision,
    "data-pending": action && action === state.pending ? "" : undefined,
    /** @param {MouseEvent} event */
    onClick(event) {
      if (landedOnSomethingNew(event, `${state.screen} ${kind}`)) return;
      if (action.startsWith("play(") && performance.now() < state.restsUntil) return;
      play("tap");
      state.note = "";
      if (action === "copy") copy(state.to_copy);
      else if (action === "share") share(state.to_copy);
      else send(action);
      state.menuIsOpen = false;
      changed();
    },
  };
}
