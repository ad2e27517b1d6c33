// Keeping the focus, the dialogs and the scroll in step with the screen.

import { state } from "./state.js";

const NEAR_THE_END_PX = 120;

let screen = 0;
/** @type {Element | null} */
let cursor = null;

export function followFocus() {
  const main = document.querySelector("main");
  for (const dialog of document.querySelectorAll("dialog")) {
    if (dialog.open) continue;
    dialog.showModal();
    // Not a button: Enter must mean what it means to the app, and never whatever comes first.
    if (!dialog.querySelector("input")) dialog.focus();
  }
  const isNewScreen = screen !== state.screen;
  if (isNewScreen) {
    screen = state.screen;
    main?.scrollTo(0, 0);
    // From there, Tab leads into the screen and the arrows scroll it.
    const zones = /** @type {HTMLElement | null} */ (document.querySelector(".zones"));
    if (!state.question) zones?.focus({ preventScroll: true });
    cursor = document.querySelector(".rows [aria-current]");
  }
  const text = state.values.text;
  if (main && text?.is === "passage" && text.follows_the_end) {
    const isNearTheEnd = main.scrollHeight - main.scrollTop - main.clientHeight < NEAR_THE_END_PX;
    if (isNewScreen || isNearTheEnd) main.scrollTo(0, main.scrollHeight);
  }
  const now = document.querySelector(".rows [aria-current]");
  if (now !== cursor) now?.scrollIntoView({ block: "nearest" });
  cursor = now;
}
