// Who stands on each side of a card, and who stands on the podium.

import { h } from "../vendor/preact.js";
import { WORDS } from "../words.js";
import { Avatar } from "./players.js";
import { Shape } from "./shapes.js";
import { Named, spoken, Words } from "./text.js";

// With more, a phone has room only for their avatars.
const MOST_NAMED = 4;

/** @param {import("../types.js").Side} side */
export function Side({ name, colour, backers = [] }) {
  const items = backers.map((backer) => {
    const verdict = backer.right ? "right" : "wrong";
    const isSettled = backer.right !== undefined;
    return h(
      "li",
      { key: backer.name, class: isSettled ? `was-${verdict}` : "" },
      Avatar(backer),
      h("bdi", { class: "name" }, backer.name),
      isSettled && Named(WORDS[verdict], "verdict", Shape(verdict)),
    );
  });
  const list = { "aria-label": spoken(name), class: backers.length > MOST_NAMED ? "many" : "" };
  return [h("p", { class: `banner-${colour}`, "aria-hidden": true }, Words(name)), h("ul", list, items)];
}

/** @param {import("../types.js").Podium} podium */
export function Podium({ steps }) {
  const items = steps.map(({ place, people, label }) =>
    h(
      "li",
      {
        class: `step-${place}`,
        // As it is saved.
        "data-line": `${place}. ${[people.map((person) => person.name).join(", "), spoken(label)].filter(Boolean).join(": ")}`,
      },
      h(
        "div",
        { class: "people" },
        people.map((person) => h("span", null, Avatar(person), h("bdi", { class: "name" }, person.name), " ")),
      ),
      h("div", { class: "block" }, h("b", null, place, " "), h("span", null, Words(label))),
    ),
  );
  return h("ul", { "aria-label": WORDS.podium }, items);
}
