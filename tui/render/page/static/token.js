// What lets this page in, and says who its guest is.

import { place } from "./state.js";
import { inBrowser, inTab, meta } from "./storage.js";

const LONGEST_FRAGMENT = 200;
const isSums = place === "sums";
// A tablet's is kept apart from a grown-up's.
const TOKEN = isSums ? "pupil" : "token";

/**
 * Servers that take turns at one address each have their own.
 * @param {string} key
 */
const own = (key) => `${key}@${meta("server")}`;

/**
 * Before version 2, a page kept one for whichever server was there.
 * @param {string} key
 */
const kept = (key) => inBrowser.get(own(key)) || inBrowser.get(key);

/** Two children may each have a tab of one tablet. */
export const token = () => (isSums && inTab.get(own(TOKEN))) || kept(TOKEN);
export const ticket = () => kept("ticket");

/** @param {string} token */
export function keepToken(token) {
  if (!token) return;
  inBrowser.set(own(TOKEN), token);
  if (!isSums) return;
  // A tablet's token has its link in it.
  inTab.set(own(TOKEN), token);
  inTab.set("sums#", "");
}

/** @param {string} ticket */
export function keepTicket(ticket) {
  if (ticket) inBrowser.set(own("ticket"), ticket);
  if (!isSums) inTab.set(`${place}#`, "");
}

/** Its guest has been erased. */
export function forget() {
  if (inBrowser.get(TOKEN) === token()) inBrowser.set(TOKEN, "");
  inBrowser.set(own(TOKEN), "");
  inBrowser.set("keepsake", "");
  inTab.set(own(TOKEN), "");
}

/** What followed the # of the link: an invitation, or a card. Only the browser's latest card counts. */
export function fragment() {
  const isOutdated = isSums && inTab.get("scan") !== inBrowser.get("scan");
  if (isOutdated) inTab.set("sums#", "");
  return inTab.get(`${place}#`);
}

/**
 * It is taken off the address, which may be seen or shared.
 * @param {string} hash
 */
function takeFragment(hash) {
  inTab.set(`${place}#`, hash.slice(1, LONGEST_FRAGMENT));
  history.replaceState(history.state, "", location.pathname + location.search);
  if (!isSums) return;
  const scan = String(Math.random());
  inTab.set("scan", scan);
  inBrowser.set("scan", scan);
}

/** @param {() => void} startAgain It is called when another link is opened here, or another card in any tab. */
export function followLinks(startAgain) {
  // A card that an older page kept would open its pupil for whoever came next. A tablet's token has a colon.
  if (!inBrowser.get("pupil").includes(":")) inBrowser.set("pupil", "");
  if (location.hash) takeFragment(location.hash);
  // A link that differs only after its # loads nothing by itself.
  addEventListener("hashchange", (event) => {
    const { hash } = new URL(event.newURL);
    if (!hash) return;
    takeFragment(hash);
    startAgain();
  });
  addEventListener("storage", () => {
    if (isSums && inTab.get("sums#") && !fragment()) startAgain();
  });
}
