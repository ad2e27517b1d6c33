// The page's own words. All others come from the server.

export const WORDS = {
  title: "Card Table",
  yourTurn: "● Your turn · Card Table",
  actions: "Actions",
  more: "More",
  moreActions: "More actions",
  closeMenu: "Close this menu",
  sound: "Sound",
  voiceOn: "Turn the voice on",
  voiceOff: "Turn the voice off",
  sayAgain: "Say it again",
  done: "Done",
  save: "Save",
  kept: "The party has closed. This is yours to keep.",
  podium: "Podium",
  right: "right",
  wrong: "wrong",
  tryAgain: "Try again",
  playHere: "Play here",
  connecting: "Connecting…",
  offline: "Offline. Your seat is kept.",
  tryingAgain: "Trying again…",
  neverConnected: "This browser cannot reach the table. Try another browser.",
  outOfDate: "Card Table has been updated. Reload this page.",
  players: "Players",
  toPlay: "to play",
  hand: "Hand",
  stack: "Stack",
  newCard: "new",
  emptyPlace: "empty place",
  log: "What has happened",
  tabs: "Pages",
  earlier: "Show earlier",
  later: "Show more",
  /** @param {string} address */
  otherAddress: (address) => `Or open ${address}`,
  /** @param {number} count */
  faceDown: (count) => (count === 1 ? "1 card, face down" : `${count} cards, face down`),
  /** @param {string} name */
  previous: (name) => `${name}: previous`,
  /** @param {string} name */
  next: (name) => `${name}: next`,
  /** @param {string} name */
  change: (name) => `${name}: change`,
  /** @param {number} count */
  streak: (count) => `${count} in a row!`,
  /** @param {string} url */
  qrCode: (url) => `A QR code for ${url}`,
};
