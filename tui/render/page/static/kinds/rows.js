// A list in columns. On a narrow page its minor columns go below the others, so that nothing is left out.

import { isNarrow, isTelevision, state } from "../state.js";
import { tapping } from "../taps.js";
import { h } from "../vendor/preact.js";
import { filled, WORDS } from "../words.js";
import { Avatar } from "./players.js";
import { Shape } from "./shapes.js";
import { isEmpty, spansOf, spoken, Words } from "./text.js";

/** @import { Rows as RowsValue, Text } from "../types.js" */
/** @typedef {{headings: (import("../types").Text | undefined)[], major: number[], minor: number[], dial: number | undefined, template: string}} Columns */

// In characters.
const LEAST_OF_A_WORD = 7;
const WIDEST = 30;
const PICTURE_WIDTH = 14;
// Two arrows, and a word between them.
const DIAL_WIDTH = "max(160px, 88px + 4.6em)";

/**
 * @param {Text | undefined} cell
 * @param {string} kind
 */
const holds = (cell, kind) => spansOf(cell).some(([piece]) => typeof piece === "object" && kind in piece);

/** @param {Text | undefined} cell */
const hasWords = (cell) => /\p{L}/u.test(spoken(cell)) || holds(cell, "share") || holds(cell, "steps");

/** @param {Text | undefined} cell */
function widthOf(cell) {
  if (holds(cell, "share")) return PICTURE_WIDTH;
  if (holds(cell, "steps")) return WIDEST;
  const widths = spansOf(cell).map(([piece]) => (typeof piece === "string" ? piece.length : 3));
  return widths.reduce((sum, each) => sum + each, 0);
}

/**
 * Every row has the same template, so that they line up.
 * @param {RowsValue} value
 * @returns {Columns}
 */
function columnsOf({ rows, columns = [] }) {
  const headings = columns.map((column) => column.heading);
  const all = [...Array(Math.max(...rows.map((row) => row.length))).keys()];
  const used = all.filter((column) => rows.some((row) => !isEmpty(row[column])));
  const dial = used.find((column) => rows.some((row) => holds(row[column], "dial")));
  const below = isNarrow() || isTelevision ? used.filter((column) => columns[column]?.gives_way) : [];
  const major = used.filter((column) => !below.includes(column));
  const tracks = major.map((column) => {
    const headingWords = spoken(headings[column]).split(" ");
    const widths = [...rows.map((row) => widthOf(row[column])), ...headingWords.map((word) => word.length * 0.8)];
    const width = Math.min(Math.max(...widths), WIDEST);
    if (column === dial) return `minmax(${DIAL_WIDTH}, ${width}fr)`;
    const least = `calc(${Math.min(width, LEAST_OF_A_WORD)} * var(--letter))`;
    return rows.some((row) => hasWords(row[column])) ? `minmax(${least}, ${width}fr)` : least;
  });
  return { headings, major, minor: below, dial, template: tracks.join(" ") };
}

/**
 * @param {Text} cell
 * @param {number} index
 * @param {string} name
 */
function Dial(cell, index, name) {
  return h(
    "span",
    { class: "dial" },
    h("button", { ...tapping(`step_row(${index}, -1)`), "aria-label": filled(WORDS.previous, name) }, Shape("back")),
    h("span", null, Words(cell)),
    h("button", { ...tapping(`step_row(${index}, 1)`), "aria-label": filled(WORDS.next, name) }, Shape("on")),
  );
}

/**
 * @param {RowsValue} value
 * @param {Columns} columns
 * @param {number} offset in the rows that the value holds
 */
function Row({ rows, avatars, first = 0, cursor, action }, columns, offset) {
  const row = rows[offset];
  const index = first + offset;
  const name = row.map(spoken).find(Boolean) ?? "";
  const hasDial = Boolean(action) && row.some((cell) => holds(cell, "dial"));

  /** @param {number} column */
  function Cell(column) {
    const cell = row[column];
    if (hasDial && column === columns.dial) return Dial(cell, index, name);
    const heading = spoken(columns.headings[column]);
    // Below the others, a figure needs its heading beside it. Elsewhere only a screen reader does.
    const isSeen = columns.minor.includes(column) && !/^\p{L}/u.test(spoken(cell));
    const lead = heading && !isEmpty(cell) && h("span", { class: isSeen ? "" : "unseen" }, heading, " ");
    return h("span", { class: "cell" }, lead, Words(cell), " ");
  }

  const minor = columns.minor.filter((column) => !isEmpty(row[column]) && !holds(row[column], "share"));
  const content = [
    avatars && Avatar(avatars[offset]),
    h("span", { class: "cells", style: { gridTemplateColumns: columns.template } }, columns.major.map(Cell)),
    minor.length > 0 && h("span", { class: "minor" }, minor.map(Cell)),
  ];
  const isCurrent = index === cursor && (Boolean(action) || !state.touch);
  const item = { key: index, "aria-current": isCurrent ? "true" : undefined, class: "row" };
  if (!action) return h("li", item, content);
  // The button lies under the whole row, since a dial's own buttons cannot be inside another.
  const label = hasDial ? name : row.map(spoken).filter(Boolean).join(", ");
  return h(
    "li",
    item,
    h("button", { ...tapping(`${action}(${index})`), class: "whole", "aria-label": label }),
    content,
  );
}

/**
 * @param {RowsValue} value
 * @param {Columns} columns
 */
function Headings({ avatars }, columns) {
  const names = columns.major.map((column) => columns.headings[column]);
  if (names.every(isEmpty)) return null;
  const cells = names.map((name) => h("span", { class: "cell" }, Words(name)));
  return h(
    "div",
    { class: "row headings", "aria-hidden": true },
    avatars && h("span", { class: "avatar" }),
    h("span", { class: "cells", style: { gridTemplateColumns: columns.template } }, cells),
  );
}

/**
 * @param {number} index
 * @param {string} name
 */
function Reach(index, name) {
  return h("button", { ...tapping(`reach_row(${index})`), class: "button reach" }, name);
}

/**
 * People in two columns, each with the rest of their row below their name.
 * @param {RowsValue} value
 */
function Roster({ rows, avatars = [], cursor, action }) {
  const items = rows.map(([name, ...rest], index) => {
    const properties = { ...tapping(`${action}(${index})`), class: "row", "aria-pressed": index === cursor };
    const details = rest.filter((cell) => !isEmpty(cell)).map((cell) => h("span", null, Words(cell), " "));
    const content = [h("span", { class: "cells name" }, Words(name), " "), h("span", { class: "minor" }, details)];
    return h("li", { key: index }, h("button", properties, Avatar(avatars[index]), content));
  });
  return h("ul", { class: "roster" }, items);
}

/** @param {RowsValue} value */
export function Rows(value) {
  const { rows, total, first = 0 } = value;
  if (!rows.length) return null;
  if (value.is_roster && isNarrow()) return Roster(value);
  const columns = columnsOf(value);
  const end = first + rows.length;
  const items = rows.map((_, offset) => Row(value, columns, offset));
  return [
    first > 0 && Reach(first - 1, WORDS.earlier),
    Headings(value, columns),
    h("ul", null, items),
    (end < total || value.has_more) && Reach(Math.min(end, total - 1), WORDS.later),
  ];
}
