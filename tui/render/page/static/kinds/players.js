// The people at a table, and the meters of one's own place.

import { isNarrow } from "../state.js";
import { h } from "../vendor/preact.js";
import { filled, WORDS } from "../words.js";
import { Shape } from "./shapes.js";
import { isEmpty, Named, Words } from "./text.js";

/** @import { Meter, Player } from "../types.js" */

// With more players, each has only an avatar, a name and a figure.
const MOST_IN_FULL = { narrow: 3, wide: 6 };
const METER_SHAPES = { blacks: "S", reds: "H", stars: "star" };

/** @param {{name: string, colour?: number}} person */
export function Avatar({ name, colour = 0 }) {
  const [initial] = name;
  return h("span", { class: `avatar colour-${colour}`, "aria-hidden": true, "data-initial": initial?.toUpperCase() });
}

/** @param {Player} player */
function Reaction({ reaction }) {
  return reaction && h("span", { key: reaction.mark, class: "reaction" }, Words(reaction));
}

/**
 * @param {Player} player
 * @param {boolean} inFull
 */
function Standing(player, inFull) {
  const count = player.face_down;
  const held = count !== undefined && Named(filled(WORDS.faceDown, count), "backs", count);
  const score = inFull || !player.figure ? Words(player.score) : h("span", { class: "accent" }, player.figure);
  return h("span", { class: "standing" }, held, " ", score);
}

/**
 * @param {Player} player
 * @param {boolean} inFull
 */
function Place(player, inFull) {
  const cards = player.cards ?? [];
  const classes = ["place", player.active && "active", cards.length > 0 && "open"];
  return h(
    "li",
    { key: player.name, class: classes.filter(Boolean).join(" "), "data-place": "" },
    Avatar(player),
    h(
      "span",
      { class: "about" },
      h("bdi", { class: "name" }, player.name),
      player.active && h("span", { class: "unseen" }, `, ${WORDS.toPlay}, `),
      Standing(player, inFull),
      !isEmpty(player.tag) && h("span", { class: "tag" }, Words(player.tag)),
      cards.length > 0 && h("span", { class: "open-hand" }, cards.map(Words)),
    ),
    Reaction(player),
  );
}

/** @param {import("../types.js").Players} value */
export function Players({ players }) {
  const inFull =
    players.length <= (isNarrow() ? MOST_IN_FULL.narrow : MOST_IN_FULL.wide) || players.some((player) => player.cards);
  const places = players.map((player) => Place(player, inFull));
  return h("ul", { "aria-label": WORDS.players, class: inFull ? "" : "crowd" }, places);
}

/** @param {Meter} meter */
function Gauge({ counts, count, total, label }) {
  const shapes = Array.from({ length: total ?? 1 }, (_, index) =>
    Shape(METER_SHAPES[counts], total === null || index < count ? "" : "lacking"),
  );
  return h("p", { class: `meter ${counts}` }, h("span", null, shapes), " ", h("span", null, Words(label)));
}

/** @param {import("../types.js").Meters} value */
export function Meters({ meters, owner }) {
  const score =
    owner && h("p", { class: "meter" }, Avatar(owner), Words(owner.score), " ", Words(owner.tag), Reaction(owner));
  return [score, meters.map(Gauge)];
}
