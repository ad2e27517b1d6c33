// Short sounds, made here from a few notes each. Nothing is told by sound alone.

import { inBrowser } from "./storage.js";

/** @typedef {[semitones: number, start: number, length: number]} Note */

const A4_HERTZ = 440;
/** @type {(semitones: number[], gap: number, length: number) => Note[]} */
const run = (semitones, gap, length) => semitones.map((each, index) => [each, index * gap, length]);
const FANFARE = run([3, 7, 10, 15, 10, 15], 0.11, 0.3);
/** @type {Record<string, Note[]>} */
const SOUNDS = {
  tap: [[-5, 0, 0.04]],
  deal: run([-9, -7, -9, -5, -9], 0.06, 0.05),
  draw: run([-7, -2], 0.04, 0.06),
  pair: run([3, 3], 0.08, 0.1),
  sum: run([3, 7, 10], 0.07, 0.14),
  pass: run([10, 5, 0], 0.06, 0.1),
  right: run([3, 10], 0.08, 0.16),
  miss: run([-9, -15], 0.16, 0.3),
  wrong: run([-2, -4], 0.14, 0.18),
  solved: run([3, 7, 10, 15], 0.08, 0.2),
  win: FANFARE,
  celebration: FANFARE,
  suspense: run([-14, -14, -13, -13, -12, -12], 0.08, 0.06),
  ring: run([12, 17], 0.14, 0.35),
};
const HIGHEST_STREAK = 8;

/** @type {AudioContext | undefined} */
let context;

export const isSoundOn = () => inBrowser.get("sound") !== "off";

export function switchSound() {
  inBrowser.set("sound", isSoundOn() ? "off" : "on");
  wake();
  play("right");
}

/**
 * Only a voice for a child may stop an iPhone's music, and override its silent switch.
 * @param {boolean} outranks
 */
export function outrankOtherSound(outranks) {
  if (!("audioSession" in navigator)) return;
  Object.assign(/** @type {object} */ (navigator.audioSession), { type: outranks ? "playback" : "ambient" });
}

// A browser allows sound only after a tap, and iOS stops it again whenever the phone is locked.
function wake() {
  if (!isSoundOn() || !window.AudioContext) return;
  if (!context) outrankOtherSound(false);
  context ??= new AudioContext();
  context.resume().catch(() => undefined);
}

for (const kind of ["click", "keydown"]) addEventListener(kind, wake, true);
document.addEventListener("visibilitychange", () => {
  if (context && !document.hidden) wake();
});

/**
 * A streak raises the pitch.
 * @param {string} name
 */
export function play(name, streak = 0) {
  if (!context || !isSoundOn()) return;
  for (const [semitones, start, length] of SOUNDS[name] ?? []) {
    const pitch = semitones + 2 * Math.min(streak, HIGHEST_STREAK);
    const time = context.currentTime + start;
    const tone = new OscillatorNode(context, { type: "triangle", frequency: A4_HERTZ * 2 ** (pitch / 12) });
    const fade = new GainNode(context, { gain: 0 });
    fade.gain.setValueAtTime(0.18, time);
    fade.gain.exponentialRampToValueAtTime(0.001, time + length);
    tone.connect(fade).connect(context.destination);
    tone.start(time);
    tone.stop(time + length);
  }
}

export function ring() {
  play("ring");
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([90, 60, 90]);
}
