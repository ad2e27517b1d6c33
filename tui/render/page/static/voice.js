// Saying aloud what a child cannot read. Nothing depends on it, since many browsers have no voice.

import { spoken } from "./kinds/text.js";
import { changed, state } from "./state.js";
import { inBrowser } from "./storage.js";

const RATE = 0.9;
/** @type {SpeechSynthesis | undefined} */
const speaker = window.speechSynthesis;

// What the screen last asked for, so that it is said once.
let asked = "";
/** @type {{words: string, isHeardOut: boolean} | null} */
let waiting = null;
/** @type {{utterance: SpeechSynthesisUtterance, isHeardOut: boolean} | null} */
let current = null;
// A browser lets a page speak only after a tap, and iOS only once it has spoken inside one.
let hasBeenTapped = false;

/** One that stays on the device comes first: the others send their words to a server. */
function bestVoice() {
  const language = document.documentElement.lang;
  const voices = speaker?.getVoices().filter((voice) => voice.lang.toLowerCase().startsWith(language)) ?? [];
  const local = voices.filter((voice) => voice.localService);
  const candidates = local.length ? local : voices;
  return candidates.find((voice) => voice.lang === navigator.language) ?? candidates[0];
}

/** Only a voice on the device is told anyone's name. */
function speech() {
  const value = state.values.speech;
  if (value?.is !== "speech") return undefined;
  return bestVoice()?.localService ? value : (value.unnamed ?? value);
}

export const canSpeak = () => Boolean(speech() && bestVoice());
export const isVoiceOn = () => inBrowser.get("voice") !== "off";

function hush() {
  if (!current) return;
  current = null;
  speaker?.cancel();
}

function sayWhatWaits() {
  const voice = bestVoice();
  if (!waiting || !speaker || !voice || !hasBeenTapped) return;
  if (current?.isHeardOut && (speaker.speaking || speaker.pending)) return;
  hush();
  const utterance = Object.assign(new SpeechSynthesisUtterance(waiting.words), { voice, lang: voice.lang, rate: RATE });
  utterance.onend = utterance.onerror = () => {
    if (current?.utterance !== utterance) return;
    current = null;
    sayWhatWaits();
  };
  current = { utterance, isHeardOut: waiting.isHeardOut };
  waiting = null;
  speaker.speak(utterance);
}

/** Call it after each change. Newer words take the place of any that have not been said. */
export function followSpeech() {
  const value = speech();
  const words = spoken(value?.words);
  const now = JSON.stringify(state.values.speech ?? "");
  if (now === asked) return;
  asked = now;
  waiting = words && isVoiceOn() ? { words, isHeardOut: Boolean(value?.is_heard_out) } : null;
  if (!value) hush();
  sayWhatWaits();
}

export function sayAgain() {
  inBrowser.set("voice", "on");
  hush();
  waiting = { words: spoken(speech()?.again ?? speech()?.words), isHeardOut: false };
  sayWhatWaits();
}

export function switchVoice() {
  if (!isVoiceOn()) return sayAgain();
  inBrowser.set("voice", "off");
  waiting = null;
  hush();
}

function wake() {
  if (hasBeenTapped || !speaker) return;
  hasBeenTapped = true;
  sayWhatWaits();
  if (!current) speaker.speak(new SpeechSynthesisUtterance(""));
}

for (const kind of ["click", "keydown"]) addEventListener(kind, wake, true);
speaker?.addEventListener?.("voiceschanged", () => {
  // What waits may have been worded for another voice.
  if (waiting) waiting.words = spoken(speech()?.words);
  sayWhatWaits();
  changed();
});
