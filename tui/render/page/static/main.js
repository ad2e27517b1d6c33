// Joins the page's parts. It shows the values that the app sends, and sends back taps, keys and whole lines.
// It knows no game. Whatever comes from the server is set as text, and never as HTML.

import { arrivedAt, followBack, showAddress } from "./address.js";
import { copy, download, followWindow, stayAwake } from "./device.js";
import { followFocus } from "./focus.js";
import { Frame } from "./frame.js";
import { bringOutKeepsake, noteKeepsake } from "./keepsake.js";
import { listenToKeys } from "./keys.js";
import { fitCards } from "./kinds/table.js";
import { line } from "./line.js";
import { noteWhereCardsAre, showMotion } from "./motion.js";
import { followQuestion } from "./question.js";
import { play, ring } from "./sounds.js";
import { changed, isNarrow, isTelevision, NO_BUTTONS, onChange, place, state } from "./state.js";
import { inBrowser, inTab, meta } from "./storage.js";
import { followLinks, forget, fragment, keepTicket, keepToken, ticket, token } from "./token.js";
import { render } from "./vendor/preact.js";
import { followSpeech } from "./voice.js";
import { filled, useWords, WORDS } from "./words.js";

/** @import { Moment } from "./types.js" */

const REST_MS = 1200;

const app = /** @type {HTMLElement} */ (document.getElementById("app"));

// The first message on a new line says how things stand, and nothing in it has just happened.
let isCatchingUp = true;
let saidNarrow = false;

function hello() {
  isCatchingUp = true;
  saidNarrow = isNarrow();
  state.farewell = "";
  const { table, watching } = arrivedAt();
  const known = [token(), ticket(), fragment()];
  const zone = -Math.round(new Date().getTimezoneOffset());
  return ["hello", meta("version"), saidNarrow, state.touch, table, watching, ...known, place, meta("server"), zone];
}

/** @param {string} version */
function reloadFor(version) {
  // Should a cache hand back the old page, a second reload would do no better.
  if (inTab.get("reloaded-for") === version) {
    state.farewell = WORDS.outOfDate;
    return;
  }
  inTab.set("reloaded-for", version);
  // The end of the line would step back in the history, and that cancels a reload.
  line.listener = null;
  location.reload();
}

// What the server may say that is not simply kept in the state.
/** @type {Record<string, (value: any) => void>} */
const HEARD = {
  values(values) {
    const all = { ...state.values, ...values };
    state.values = Object.fromEntries(state.slots.map((slot) => [slot, all[slot]]));
  },
  token: keepToken,
  words: useWords,
  ticket: keepTicket,
  forget,
  theme(theme) {
    document.documentElement.dataset.theme = theme;
    inBrowser.set("theme", theme);
  },
  seat(seat) {
    if (seat && !place) showAddress(seat[0], seat[1]);
  },
  awake: stayAwake,
  buttons(buttons) {
    // A tap that was meant as a side call must not become a guess, however late this message has come.
    const before = state.buttons.large.filter((button) => button.colour && button.action.startsWith("call("));
    if (before.length && !JSON.stringify(buttons.large).includes("call("))
      state.restsUntil = performance.now() + REST_MS;
    state.buttons = buttons;
  },
  rings: ring,
  download: ([name, text]) => download(name, text),
  copy,
  reload: reloadFor,
};

/** @param {Record<string, any>} news */
function hear(news) {
  if (!Object.keys(news).length) return;
  const before = noteWhereCardsAre();
  const wasScreen = state.screen;
  for (const [key, value] of Object.entries(news)) {
    if (key in HEARD) HEARD[key](value);
    else Object.assign(state, { [key]: value });
  }
  if (news.view || news.gate) Object.assign(state, { offline: "", pending: "" });
  if (news.gate) state.problem = "";
  changed();
  if (!news.view) return;
  noteKeepsake();
  if (!isCatchingUp) {
    const moment = /** @type {Moment | undefined} */ (news.values?.moment);
    showMotion(wasScreen === state.screen ? before : new Map(), moment);
    if (moment) play(moment.kind, moment.streak);
  }
  isCatchingUp = false;
}

// Some versions of Safari load a page from an address on the wifi, and then refuse it a socket.
function advice() {
  const address = new URL(location.href);
  address.hostname = meta("other-host");
  return meta("other-host")
    ? `${WORDS.neverConnected} ${filled(WORDS.otherAddress, address.href)}`
    : WORDS.neverConnected;
}

/** @param {boolean} retrying */
function lost(retrying) {
  const why = line.hasOpened ? state.farewell || WORDS.offline : advice();
  const offline = retrying ? `${why.replace(/(\p{L})$/u, "$1.")} ${WORDS.tryingAgain}` : "";
  Object.assign(state, { offline, ended: !retrying, turn: false, menuIsOpen: false, pending: "" });
  if (!state.view || (retrying && state.keeps && !state.keepsake)) bringOutKeepsake();
  changed();
}

// Nothing stays on show of whoever was here before.
function startAgain() {
  Object.assign(state, {
    view: 0,
    slots: [],
    values: {},
    buttons: NO_BUTTONS,
    question: null,
    gate: null,
    ended: false,
  });
  line.startAgain();
  changed();
}

onChange(() => {
  render(Frame(), app);
  fitCards();
  followQuestion();
  followFocus();
  followBack();
  followSpeech();
  document.title = state.turn ? `● ${WORDS.yourTurn} · ${WORDS.title}` : WORDS.title;
  if (line.isOpen && isNarrow() !== saidNarrow) {
    saidNarrow = isNarrow();
    line.send("resize", saidNarrow);
  }
});

// A browser that can read these files may still lack what they use. The note that says so then stays.
if ("HTMLDialogElement" in window) {
  document.documentElement.dataset.theme = inBrowser.get("theme");
  document.documentElement.classList.toggle("television", isTelevision);
  followWindow();
  if (!isTelevision) listenToKeys();
  followLinks(startAgain);
  line.start({ hello, hear, lost });
  document.getElementById("unstarted")?.remove();
}
