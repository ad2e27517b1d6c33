// The cells that the app has painted, drawn as rows of text.

/** @typedef {[text: string | string[], pen: string]} Span */
/** @typedef {[row: number, column: number, spans: Span[]]} Patch */
/** @typedef {{text: string, pen: string}} Cell */

// A cell's width in pixels where there is room; and its height for each pixel of width, at best and at least.
const WIDEST = 10;
const SHAPE = 1.9;
const SQUAT = 1.75;
// The least that the app needs, upright and sideways.
const SMALLEST = [
  [36, 24],
  [40, 20],
];
// What our own font draws one cell wide. Anything else gets a box to itself, so that it cannot shift its row.
const SURE = /^[ -~¡-¬®-ÿ─━│┃┏┓┗┛╭╮╯╰▀-█░]+$/;
// A suit that someone typed as an emoji has its own selector.
const SUITS = /[♣♦♥♠](?!\ufe0f)/;
/** @type {Cell} */
const BLANK = { text: " ", pen: "  " };

export class Grid {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    /** @type {Cell[][]} */
    this.rows = [];
    this.rowHeight = WIDEST * SHAPE;
  }

  /**
   * Size the cells to a box of pixels. Gives the columns and rows that it then holds.
   * @param {number} width
   * @param {number} height
   */
  fit(width, height) {
    const whole = (/** @type {number} */ pixels) =>
      Math.max(1, Math.floor(pixels * devicePixelRatio + 0.01) / devicePixelRatio);
    const [upright, sideways] = SMALLEST.map(([columns, rows]) => ({
      cellWidth: Math.min(WIDEST, width / columns, height / rows / SQUAT),
      rows,
    }));
    const best = sideways.cellWidth > upright.cellWidth ? sideways : upright;
    const column = whole(best.cellWidth);
    this.rowHeight = whole(Math.min(column * SHAPE, height / best.rows));
    document.documentElement.style.setProperty("--column", `${column}px`);
    document.documentElement.style.setProperty("--row", `${this.rowHeight}px`);
    return [Math.floor(width / column + 0.01), Math.floor(height / this.rowHeight + 0.01)];
  }

  /** @param {number[]} size */
  resize([columns, rows]) {
    this.rows = Array.from({ length: rows }, (_, y) =>
      Array.from({ length: columns }, (_, x) => this.rows[y]?.[x] ?? BLANK),
    );
    this.element.replaceChildren(...this.rows.map(drawn));
  }

  /** @param {Patch[]} patches */
  paint(patches) {
    const changed = new Set();
    for (const [y, start, spans] of patches) {
      const row = this.rows[y] ?? [];
      let x = start;
      for (const [texts, pen] of spans) {
        for (const text of texts) {
          if (x < row.length && (row[x].text !== text || row[x].pen !== pen)) {
            row[x] = { text, pen };
            changed.add(y);
          }
          x += 1;
        }
      }
    }
    for (const y of changed) this.element.children[y].replaceWith(drawn(this.rows[y]));
  }
}

/** @param {Cell[]} cells */
function drawn(cells) {
  const row = document.createElement("div");
  let x = 0;
  while (x < cells.length) {
    const { text, pen } = cells[x];
    // A wide character is followed by an empty cell.
    const joins = (/** @type {Cell} */ next) =>
      SURE.test(text) ? next.pen === pen && SURE.test(next.text) : next.text === "";
    let end = x + 1;
    while (end < cells.length && joins(cells[end])) end += 1;
    const span = row.appendChild(document.createElement("span"));
    const [colour, background, marks] = pen.split(" ");
    const run = cells.slice(x, end).map((cell) => cell.text);
    // The selector keeps a suit from becoming an emoji.
    span.textContent = run.join("").replace(SUITS, "$&\ufe0e");
    span.className = [...marks].join(" ");
    Object.assign(span.style, { color: colour, background, width: `calc(${end - x} * var(--column))` });
    x = end;
  }
  return row;
}
