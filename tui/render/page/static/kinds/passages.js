// Values that are only words: passages, banners and the log.

import { isTelevision } from "../state.js";
import { h } from "../vendor/preact.js";
import { WORDS } from "../words.js";
import { isEmpty, Words } from "./text.js";

/** @import { Text } from "../types.js" */

/**
 * @param {import("../types.js").Passage} passage
 * @param {string} slot
 */
export function Passage({ lines, terms = [] }, slot) {
  const paragraphs = lines.filter((line) => !isEmpty(line)).map((line) => h("p", null, Words(line)));
  const definitions = terms.flatMap((term) => [
    h("dt", null, term.key ? h("kbd", null, term.key) : Words(term.button)),
    h("dd", null, Words(term.meaning)),
  ]);
  // An empty prompt keeps its room, so that nothing moves when it speaks.
  if (!paragraphs.length && !terms.length && slot !== "prompt") return null;
  return [paragraphs, terms.length > 0 && h("dl", null, definitions)];
}

/**
 * One with no caption and nothing to celebrate only repeats the prompt, for reading across a room.
 * @param {import("../types.js").Banner} banner
 */
export function Banner({ shouts, caption, celebrating }) {
  if (isEmpty(caption) && !celebrating && !isTelevision) return null;
  const words = shouts.map((shout) => h("span", { class: shout.tone ?? "accent" }, Words(shout.text), " "));
  return [h("h2", null, words), !isEmpty(caption) && h("p", null, Words(caption))];
}

/**
 * @param {Text[]} lines
 * @param {string} kind
 */
function Lines(lines, kind) {
  const items = lines.map((line) => h("li", null, Words(line)));
  return lines.length > 0 && h("ul", { class: kind }, items);
}

/** @param {import("../types.js").Log} log */
export function Log({ news, chat = [], in_play = true }) {
  const properties = { "aria-label": WORDS.log, class: in_play ? "in-play" : "" };
  return h("section", properties, Lines(news, "news"), Lines(chat, "chat"));
}
