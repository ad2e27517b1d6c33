// The top of every screen: the way back, the title, the switch for sound, and any tabs.

import { isKept } from "../keepsake.js";
import { isSoundOn } from "../sounds.js";
import { changed, isTelevision, state } from "../state.js";
import { tapping } from "../taps.js";
import { h } from "../vendor/preact.js";
import { canSpeak, sayAgain, switchAllSound } from "../voice.js";
import { WORDS } from "../words.js";
import { Shape } from "./shapes.js";
import { isEmpty, Words } from "./text.js";

function SayAgain() {
  /** @param {MouseEvent} event */
  function onClick(event) {
    if (event.detail && event.currentTarget instanceof HTMLElement) event.currentTarget.blur();
    sayAgain();
  }

  return h("button", { type: "button", class: "back", "aria-label": WORDS.sayAgain, "data-picture": "👂", onClick });
}

function BackButton(/** @type {import("../types.js").Button} */ back) {
  const properties = { ...tapping(back.action), class: back.is_pointed_at ? "back pointed" : "back" };
  return h(
    "button",
    { ...properties, "data-picture": back.picture, "aria-label": back.name },
    !back.picture && Shape("back"),
    back.name,
  );
}

function SoundSwitch() {
  /** @param {MouseEvent} event */
  function onClick(event) {
    if (event.detail && event.currentTarget instanceof HTMLElement) event.currentTarget.blur();
    switchAllSound();
    changed();
  }

  const properties = {
    type: "button",
    class: "sound",
    "aria-label": WORDS.sound,
    "aria-pressed": isSoundOn(),
    onClick,
  };
  return h("button", properties, Shape(isSoundOn() ? "sound" : "silent"));
}

/** @param {import("../types.js").Heading} heading */
function Tabs({ tabs = [], current_tab = 0, tab_action }) {
  const buttons = tabs.map((tab, index) => {
    const current = index === current_tab ? "page" : undefined;
    return h("button", { ...tapping(`${tab_action}(${index})`), "aria-current": current }, Words(tab));
  });
  return tabs.length > 0 && h("nav", { class: "tabs", "aria-label": WORDS.tabs }, buttons);
}

/** @param {import("../types.js").Heading} heading */
export function Heading(heading) {
  const { back, corner } = state.buttons;
  const logo = heading.is_logo && h("span", { class: "logo" }, Shape("S"), Shape("H", "red"));
  return h(
    "header",
    null,
    back && !isKept() && BackButton(back),
    corner && !isKept() && h("button", { ...tapping(corner.action), class: "back" }, corner.name),
    logo,
    h(
      "div",
      { class: "titles" },
      h("h1", null, Words(heading.title)),
      !isEmpty(heading.aside) && h("p", null, Words(heading.aside)),
    ),
    canSpeak() && SayAgain(),
    !isTelevision && SoundSwitch(),
    !isEmpty(heading.warning) && h("p", { class: "warning warn", role: "alert" }, Words(heading.warning)),
    Tabs(heading),
  );
}
