// Where each kind of value goes on the page, and what surrounds them.

import { wayBack } from "./address.js";
import { Actions, Apart, MoreMenu, Starter } from "./buttons.js";
import { isKept } from "./keepsake.js";
import { Chart, Link } from "./kinds/charts.js";
import { Choices } from "./kinds/choices.js";
import { Hand } from "./kinds/hand.js";
import { Heading } from "./kinds/heading.js";
import { Podium, Side } from "./kinds/party.js";
import { Banner, Log, Passage } from "./kinds/passages.js";
import { Meters, Players } from "./kinds/players.js";
import { Rows } from "./kinds/rows.js";
import { Counted, Piles, Stack, Sum, Turned } from "./kinds/table.js";
import { spoken } from "./kinds/text.js";
import { line } from "./line.js";
import { QuestionBox } from "./question.js";
import { changed, isNarrow, isTelevision, state } from "./state.js";
import { h } from "./vendor/preact.js";
import { WORDS } from "./words.js";

/** @import { Value } from "./types.js" */
/** @import { Node } from "./vendor/preact.js" */

const CARD_LAYOUTS = { hand: Hand, turned: Turned, stack: Stack, sum: Sum, pips: Counted };
/** @type {Record<string, (value: any, slot: string) => Node>} */
const KINDS = {
  passage: Passage,
  banner: Banner,
  log: Log,
  cards: (value, slot) => CARD_LAYOUTS[/** @type {keyof CARD_LAYOUTS} */ (value.layout)](value, slot),
  piles: Piles,
  players: Players,
  meters: Meters,
  side: Side,
  podium: Podium,
  rows: Rows,
  choices: Choices,
  chart: Chart,
  link: Link,
};
// These slots have places of their own. All the others share the middle, in the order that they come.
const ZONES = { players: "top", log: "log", prompt: "prompt", hand: "bottom", own: "bottom", corner: "corner" };

/** @param {string} slot */
function zoneOf(slot) {
  // Under a long list, a new line of chat would be out of sight. The prompt always stays in view.
  if (slot === "log" && isNarrow() && !Object.values(state.values).some(isOnTheFelt)) return "prompt";
  return ZONES[/** @type {keyof ZONES} */ (slot)] ?? "middle";
}

/** @param {string} zone */
function Zone(zone) {
  // What it says to do next needs the server.
  if (zone === "prompt" && isKept()) return null;
  const slots = state.slots.filter((slot) => zoneOf(slot) === zone);
  const drawn = [];
  for (const slot of slots) {
    const value = state.values[slot];
    const content = KINDS[value.is]?.(value, slot);
    const kind = "layout" in value ? `${value.is} ${value.layout}` : value.is;
    if (content) drawn.push(h("div", { key: slot, class: `slot ${kind}`, "data-slot": slot }, content));
  }
  const hasSides = slots.some((slot) => state.values[slot].is === "side");
  return drawn.length > 0 && h("div", { key: zone, class: `zone zone-${zone} ${hasSides ? "with-sides" : ""}` }, drawn);
}

/** @param {Value} value */
function isOnTheFelt(value) {
  return value.is === "piles" || (value.is === "cards" && value.layout !== "hand");
}

/** What a screen reader says unasked: the prompt, the last move, and the last line of chat. */
function Announcements() {
  const { prompt, log } = state.values;
  const said = [
    // A live region does not say the same text twice, and a second refusal must be heard.
    prompt?.is === "passage" ? prompt.lines.map(spoken).join(" ") + "\u00a0".repeat(state.refusals % 2) : "",
    log?.is === "log" ? spoken(log.news.slice(-1)[0]) : "",
    log?.is === "log" ? spoken(log.chat?.slice(-1)[0]) : "",
  ];
  return h(
    "div",
    { key: "live", class: "unseen" },
    said.map((words) => h("p", { "aria-live": "polite", "aria-atomic": true }, words)),
  );
}

function playHere() {
  Object.assign(state, { ended: false, offline: WORDS.connecting });
  line.connect();
  changed();
}

/** Before there is a screen to show, and after the line has ended. */
function Outside() {
  const words = state.ended ? state.farewell : state.offline || (state.gate ? "" : WORDS.connecting);
  return h(
    "main",
    { id: "outside" },
    h("h1", null, WORDS.title),
    h("p", { role: "status" }, words),
    QuestionBox(),
    state.ended &&
      !state.shut_out &&
      h(
        "button",
        { type: "button", class: "button main", onClick: playHere },
        isTelevision ? WORDS.tryAgain : WORDS.playHere,
      ),
  );
}

export function Frame() {
  if ((state.ended || state.gate || !state.view) && !isKept()) return Outside();
  const values = Object.values(state.values);
  const heading = state.values.heading;
  const classes = [
    "frame",
    values.some(isOnTheFelt) && "felt",
    state.turn && "turn",
    "corner" in state.values && "cornered",
    state.offline && !isKept() && "offline",
  ];
  return h(
    "div",
    { class: classes.filter(Boolean).join(" ") },
    heading?.is === "heading" && Heading(heading),
    h("p", { id: "offline", role: "status" }, isKept() ? WORDS.kept : state.offline || state.note),
    h(
      "main",
      { tabIndex: 0 },
      QuestionBox(),
      h(
        "div",
        { key: state.screen, class: "zones", tabIndex: -1 },
        ["top", "middle", "log", "prompt", "bottom", "corner"].map(Zone),
      ),
      Apart(),
      Announcements(),
    ),
    (!state.question || wayBack()) && Actions(),
    MoreMenu(),
    Starter(),
  );
}
