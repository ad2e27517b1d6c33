// What says who this page's guest is.

import { place } from "./state.js";
import { inBrowser, inTab } from "./storage.js";

// A child's is kept apart, so that scanning their card costs a grown-up nothing.
const KEY = place === "sums" ? "pupil" : "token";

/** Two children may each have a tab of one browser. */
export const token = () => (place === "sums" && inTab.get(KEY)) || inBrowser.get(KEY);

/** @param {string} token */
export function keepToken(token) {
  if (!token) return;
  inBrowser.set(KEY, token);
  if (place === "sums") inTab.set(KEY, token);
}

// A child's link ends with their code. It is taken off the address, which may be seen or shared.
if (place === "sums" && location.hash) {
  keepToken(location.hash.slice(1).toUpperCase());
  inTab.set("sumstrail", "");
  history.replaceState(null, "", location.pathname);
}

// Scanning another child's card may change only that end, which loads nothing by itself.
addEventListener("hashchange", (event) => {
  const { hash } = new URL(event.newURL);
  if (place !== "sums" || !hash) return;
  keepToken(hash.slice(1).toUpperCase());
  location.reload();
});
