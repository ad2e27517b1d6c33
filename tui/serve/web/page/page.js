// Shows what the app sends, and sends back taps, keys and whole lines. It knows no game.
// Whatever comes from the server is set as text, and never as HTML.

import { Grid } from "./grid.js";
import { Line } from "./line.js";

/** @typedef {[does: string, name: string, key: string]} Action */
/** @typedef {[does: string, name: string, region: number[]]} Part */
/** @typedef {{asks: string, text?: string, suggested?: boolean, limit?: number, secret?: boolean}} Question */

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;
const SWIPE_PX = 12;
const WHEEL_PX_A_ROW = 40;
const LONGEST_ANSWER = 1023;
const KEYS = /** @type {Record<string, string>} */ ({
  " ": "space",
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
});
const NAMED_KEYS = /^(Enter|Escape|Tab|Backspace|Delete|Home|End|PageUp|PageDown)$/;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const root = new URL(document.baseURI);
const grid = new Grid(byId("grid"));
const input = /** @type {HTMLInputElement} */ (byId("answer"));
const menu = /** @type {HTMLDialogElement} */ (byId("menu"));
const places = [...byId("buttons").querySelectorAll("button")];
const more = /** @type {HTMLButtonElement} */ (places.pop());

const shown = { step: -1, rings: 0, farewell: "", size: [0, 0], cancel: /** @type {Action | null} */ (null) };
/** @type {Question | null} */
let question = null;
/** @type {AudioContext | undefined} */
let sound;

// What must outlast a reload. A browser that keeps nothing still plays until then.

/** @type {Record<string, string>} */
const kept = {};

/** @param {string} key */
function recall(key) {
  try {
    return localStorage.getItem(root.pathname + key) ?? "";
  } catch {
    return kept[key] ?? "";
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
function keep(key, value) {
  try {
    localStorage.setItem(root.pathname + key, value);
  } catch {
    kept[key] = value;
  }
}

// The line.

const line = new Line(new URL("socket", root).href.replace(/^http/, "ws"), {
  hello() {
    const table = location.pathname.slice(root.pathname.length).match(/^t\/(\w+)/i)?.[1] ?? "";
    const touch = matchMedia("(pointer: coarse)").matches;
    Object.assign(shown, { step: -1, rings: 0, farewell: "" });
    return ["hello", ...shown.size, touch, table, history.state === "watching", recall("token"), recall("ticket")];
  },
  hear(news) {
    if (news.buttons || news.gate) setOffline("");
    for (const [key, value] of Object.entries(news)) SHOW[key]?.(value);
  },
  lost(retrying) {
    menu.close();
    SHOW.turn(false);
    setOffline(retrying ? `${shown.farewell || "Offline. Your seat is kept."} Trying again…` : "");
    if (!retrying) {
      ask(null);
      showNote(shown.farewell, true);
    }
  },
});

/** @param {string} words */
function setOffline(words) {
  setText("offline", words);
  document.body.classList.toggle("offline", Boolean(words));
}

// What the server may say.

/** @type {Record<string, (value: any) => void>} */
const SHOW = {
  size: (size) => grid.resize(size),
  patches: (patches) => grid.paint(patches),
  parts: showParts,
  buttons: showButtons,
  question: ask,
  prompt: (words) => setText("prompt", words),
  news: (words) => setText("news", words),
  problem: (words) => setText("problem", words),
  step: (step) => Object.assign(shown, { step }),
  farewell: (farewell) => Object.assign(shown, { farewell }),
  token(token) {
    if (token) keep("token", token);
  },
  ticket: (ticket) => keep("ticket", ticket),
  palette(palette) {
    for (const [role, colour] of Object.entries(palette))
      document.documentElement.style.setProperty(`--${role}`, colour);
  },
  gate(asking) {
    showNote(asking?.why ?? "", false);
    if (asking) {
      SHOW.buttons([]);
      setText("problem", "");
      ask(asking);
    }
  },
  seat(seat) {
    if (!seat) return;
    const [code, watching] = seat;
    const address = new URL(code ? `t/${code}` : "", root);
    history.replaceState(watching ? "watching" : null, "", address);
  },
  turn(mine) {
    document.body.classList.toggle("turn", mine);
    document.title = mine ? "● Your turn · Card Table" : "Card Table";
  },
  rings(rings) {
    if (rings > shown.rings) ring();
    shown.rings = rings;
  },
  download([name, text]) {
    const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
  },
};

/**
 * @param {string} id
 * @param {string} text
 */
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * @param {string} why
 * @param {boolean} ended
 */
function showNote(why, ended) {
  const showing = Boolean(why) || ended;
  byId("note").hidden = !showing;
  byId("again").hidden = !ended;
  byId("stage").inert = showing;
  byId("buttons").inert = showing;
  setText("why", why);
}

function ring() {
  // A browser allows either only once the page has been touched.
  if (!sound) return;
  navigator.vibrate?.([90, 60, 90]);
  const now = sound.currentTime;
  const tone = new OscillatorNode(sound, { frequency: 880 });
  const fade = new GainNode(sound, { gain: 0.2 });
  fade.gain.exponentialRampToValueAtTime(0.001, now + 0.4);
  tone.connect(fade).connect(sound.destination);
  tone.start();
  tone.stop(now + 0.4);
}

// Things to tap. Their elements are kept, so that none goes from under a finger or a screen reader.

/** @param {Action | Part} target */
function tap([does, name]) {
  line.send("tap", does, name, shown.step);
}

/**
 * @param {HTMLElement} parent
 * @param {string[]} tags
 */
function children(parent, tags) {
  while (parent.children.length > tags.length) parent.lastElementChild?.remove();
  return tags.map((tag, index) => {
    const old = /** @type {HTMLElement | undefined} */ (parent.children[index]);
    if (old?.localName === tag) return old;
    const element = document.createElement(tag);
    if (old) old.replaceWith(element);
    else parent.append(element);
    return element;
  });
}

/** @param {Part[]} parts */
function showParts(parts) {
  const tags = parts.map(([does]) => (does ? "button" : "span"));
  children(byId("parts"), tags).forEach((element, index) => {
    const [does, name, region] = parts[index];
    const [x, y, columns, rows] = region;
    element.style.left = `calc(${x} * var(--column))`;
    element.style.top = `calc(${y} * var(--row))`;
    element.style.width = `calc(${columns} * var(--column))`;
    element.style.height = `calc(${rows} * var(--row))`;
    element.setAttribute("aria-label", name);
    if (does) element.onclick = () => tap(parts[index]);
    else element.setAttribute("role", "img");
  });
}

/**
 * @param {HTMLElement} button
 * @param {Action | null} action
 */
function showButton(button, action) {
  const [does, name, key] = action ?? ["", "", ""];
  if (button.textContent !== name) button.textContent = name;
  button.toggleAttribute("disabled", !does);
  button.dataset.key = key;
  button.onclick = () => {
    if (action) tap(action);
  };
}

/** @param {(Action | null)[]} actions */
function showButtons(actions) {
  const rest = actions.slice(places.length);
  for (const [index, button] of places.entries()) showButton(button, actions[index]);
  const items = children(byId("items"), Array(rest.length).fill("button"));
  for (const [index, item] of items.entries()) showButton(item, rest[index]);
  more.disabled = !rest.length;
  if (!rest.length) menu.close();
  shown.cancel = actions.find((action) => action?.[0] === "cancel") ?? null;
  byId("cancel").hidden = !shown.cancel;
}

let lastTap = { time: -Infinity, x: 0, y: 0 };

// The second half of a double tap would land on the next position, or on whatever has taken that place.
addEventListener(
  "click",
  (event) => {
    if (!event.detail) return;
    const now = { time: performance.now(), x: event.clientX, y: event.clientY };
    const near = Math.hypot(now.x - lastTap.x, now.y - lastTap.y) < DOUBLE_TAP_PX;
    if (near && now.time - lastTap.time < DOUBLE_TAP_MS) {
      event.stopPropagation();
      event.preventDefault();
    } else {
      lastTap = now;
    }
    sound ??= new AudioContext();
    sound.resume();
  },
  true,
);

more.onclick = () => menu.showModal();
menu.onclick = () => menu.close();
byId("again").onclick = () => {
  showNote("", false);
  line.connect();
};

// Swipes and the wheel scroll whatever is under them.

/** @type {{x: number, y: number, sent: number} | null} */
let swipe = null;

/**
 * @param {{x: number, y: number}} from
 * @param {number} rows
 */
function scroll(from, rows) {
  const box = byId("grid").getBoundingClientRect();
  const x = ((from.x - box.left) / box.width) * (grid.rows[0]?.length ?? 0);
  if (rows) line.send("swipe", Math.floor(x) || 0, Math.floor((from.y - box.top) / grid.rowHeight), rows);
}

function endSwipe() {
  swipe = null;
}

byId("board").onpointerdown = (event) => {
  swipe = event.pointerType === "mouse" ? null : { x: event.x, y: event.y, sent: 0 };
};
byId("board").onpointermove = (event) => {
  if (!swipe || (!swipe.sent && Math.abs(swipe.y - event.y) < SWIPE_PX)) return;
  const rows = Math.round((swipe.y - event.y) / grid.rowHeight);
  scroll(swipe, rows - swipe.sent);
  swipe.sent = rows;
};
byId("board").onpointerup = endSwipe;
byId("board").onpointercancel = endSwipe;
byId("board").onwheel = (event) => {
  const rows = Math.ceil(Math.abs(event.deltaY) / WHEEL_PX_A_ROW);
  scroll(event, Math.sign(event.deltaY) * rows);
};

// Typing.

/** @param {Question | null} asked */
function ask(asked) {
  const before = question;
  question = asked;
  byId("question").hidden = !asked;
  byId("buttons").inert = Boolean(asked) || !byId("note").hidden;
  if (!asked) {
    input.blur();
    fit();
  } else if (asked.asks !== before?.asks || asked.text === undefined) {
    setText("asks", asked.asks);
    Object.assign(input, { type: asked.secret ? "password" : "text", value: asked.text ?? "" });
    input.maxLength = asked.limit ?? LONGEST_ANSWER;
    input.focus();
    input.setSelectionRange(asked.suggested ? 0 : input.value.length, input.value.length);
  } else if (!asked.suggested) {
    addEarlyKeys(before, asked.text);
  }
}

/**
 * Keys that were typed before the box was up have just come round. They go before what was typed in it since.
 * @param {Question} before
 * @param {string} text
 */
function addEarlyKeys(before, text) {
  if (before.suggested && input.value === before.text) input.value = "";
  const known = before.suggested ? "" : (before.text ?? "");
  if (text === known || !text.startsWith(known)) return;
  input.setRangeText(text.slice(known.length), known.length, known.length);
  input.setSelectionRange(input.value.length, input.value.length);
}

byId("question").onsubmit = (event) => {
  event.preventDefault();
  if (!question) return;
  Object.assign(question, { text: input.value, suggested: false });
  line.send("answer", question.asks, input.value.replace(/\p{Surrogate}/gu, ""));
};
byId("cancel").onclick = () => {
  if (shown.cancel) tap(shown.cancel);
};

/**
 * The app's name for a key. It is empty for one that the app has no use for.
 * @param {string} key
 */
function keyName(key) {
  if (key in KEYS) return KEYS[key];
  if ([...key].length === 1) return key;
  return NAMED_KEYS.test(key) ? key.toLowerCase() : "";
}

addEventListener("keydown", (event) => {
  if (question && event.key === "Escape" && shown.cancel) tap(shown.cancel);
  // AltGr, which some layouts need for ? and the digits, comes as ctrl and alt.
  const chord = event.metaKey || (event.ctrlKey && !event.altKey);
  if (question || menu.open || chord || !byId("note").hidden) return;
  const key = keyName(event.key);
  if (!key) return;
  event.preventDefault();
  // A held key that can make a move counts once.
  if (event.repeat && /^(\p{L}|enter|delete)$/u.test(key)) return;
  line.send("key", key === "tab" && event.shiftKey ? "shift+tab" : key);
});

// The window.

function fit() {
  // A soft keyboard takes half the window, so the size is held while someone types.
  if (question && shown.size[0]) return;
  const { width, height } = byId("stage").getBoundingClientRect();
  const size = grid.fit(width, height);
  if (String(size) !== String(shown.size)) line.send("resize", ...size);
  shown.size = size;
}

new ResizeObserver(fit).observe(byId("stage"));
fit();
line.connect();
