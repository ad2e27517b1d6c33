// The socket. It comes back by itself after sleep, lost wifi or a restart, unless it is told not to.

import { root } from "./storage.js";

const DO_NOT_RETRY = 4000;
// A sleeping phone's socket can die with no close event, so a silent one is asked for a sign of life.
const QUIET_MS = 5000;
const PATIENCE_MS = 5000;
const WAKING_PATIENCE_MS = 1500;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;

/**
 * @typedef {object} Listener
 * @property {() => unknown[]} hello the first message
 * @property {(news: Record<string, any>) => void} hear
 * @property {(retrying: boolean) => void} lost
 */

class Line {
  /** @type {Listener | null} */
  listener = null;
  /** @type {WebSocket | null} */
  socket = null;
  timer = 0;
  pause = FIRST_RETRY_MS;
  wanted = true;
  hasOpened = false;

  /** @param {Listener} listener */
  start(listener) {
    this.listener = listener;
    document.addEventListener("visibilitychange", () => this.check());
    for (const kind of ["pageshow", "online"]) addEventListener(kind, () => this.check());
    addEventListener("offline", () => {
      if (this.wanted) this.drop(true);
    });
    this.connect();
  }

  connect() {
    const socket = new WebSocket(new URL("socket", root).href.replace(/^http/, "ws"));
    this.socket = socket;
    this.wanted = true;
    this.after(PATIENCE_MS, () => this.drop(true));
    socket.onopen = () => {
      this.hasOpened = true;
      this.send(...(this.listener?.hello() ?? []));
      // A guest who is kept waiting behind wrong guesses still hears that the line is up.
      this.send("ping");
    };
    socket.onclose = (event) => this.drop(event.code !== DO_NOT_RETRY);
    socket.onmessage = (event) => {
      const news = JSON.parse(event.data);
      if (!("farewell" in news)) this.pause = FIRST_RETRY_MS;
      this.after(QUIET_MS, () => this.ping(PATIENCE_MS));
      this.listener?.hear(news);
    };
  }

  get isOpen() {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  /** @param {unknown[]} message */
  send(...message) {
    if (this.isOpen) this.socket?.send(JSON.stringify(message));
  }

  // A hidden tab does not try again, or an old one would take the seat back from a new one.
  check() {
    if (document.hidden) return;
    if (this.isOpen) this.ping(WAKING_PATIENCE_MS);
    else if (this.wanted && !this.socket) this.connect();
  }

  /** @param {number} patience */
  ping(patience) {
    this.send("ping");
    this.after(patience, () => this.drop(true));
  }

  hangUp() {
    if (this.socket) {
      this.socket.onclose = null;
      this.socket.onmessage = null;
      this.socket.close();
    }
    this.socket = null;
  }

  startAgain() {
    this.hangUp();
    this.connect();
  }

  /** @param {boolean} retry */
  drop(retry) {
    this.hangUp();
    this.wanted = retry;
    this.after(this.pause, () => this.check());
    this.pause = Math.min(2 * this.pause, LONGEST_RETRY_MS);
    this.listener?.lost(retry);
  }

  /**
   * There is only ever one thing to wait for.
   * @param {number} delay
   * @param {() => unknown} then
   */
  after(delay, then) {
    clearTimeout(this.timer);
    this.timer = setTimeout(then, delay);
  }
}

export const line = new Line();
