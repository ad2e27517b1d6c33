// Saying aloud what a child cannot read. Nothing depends on it, since many browsers have no voice.

import { spoken } from "./kinds/text.js";
import { isSoundOn, outrankOtherSound, switchSound } from "./sounds.js";
import { changed, state } from "./state.js";

const RATE = 0.9;
// Apple lists its jokes and robots among its voices.
const NOVELTIES =
  /^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Eddy|Flo|Fred|Good News|Grandma|Grandpa|Jester|Junior|Kathy|Organ|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;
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
  /** @param {SpeechSynthesisVoice} voice */
  const tagOf = (voice) => voice.lang.toLowerCase().replace("_", "-");
  const voices = speaker?.getVoices().filter((voice) => tagOf(voice).startsWith(language)) ?? [];
  const local = voices.filter((voice) => voice.localService);
  const candidates = local.length ? local : voices;
  const plain = candidates.filter((voice) => !NOVELTIES.test(voice.name));
  const ofThisCountry = plain.find((voice) => tagOf(voice) === navigator.language.toLowerCase());
  return plain.find((voice) => voice.default) ?? ofThisCountry ?? plain[0] ?? candidates[0];
}

/** Only a voice on the device is told anyone's name. */
function speech() {
  const value = state.values.speech;
  if (value?.is !== "speech") return undefined;
  return bestVoice()?.localService ? value : (value.unnamed ?? value);
}

export const canSpeak = () => Boolean(speech() && bestVoice());

function hush() {
  if (!current) return;
  current = null;
  outrankOtherSound(false);
  speaker?.cancel();
}

function sayWhatWaits() {
  const voice = bestVoice();
  if (!waiting?.words || !speaker || !voice || !hasBeenTapped) return;
  if (current?.isHeardOut && (speaker.speaking || speaker.pending)) return;
  hush();
  const utterance = Object.assign(new SpeechSynthesisUtterance(waiting.words), { voice, lang: voice.lang, rate: RATE });
  utterance.onend = utterance.onerror = () => {
    if (current?.utterance !== utterance) return;
    current = null;
    outrankOtherSound(false);
    sayWhatWaits();
  };
  current = { utterance, isHeardOut: waiting.isHeardOut };
  waiting = null;
  outrankOtherSound(true);
  speaker.speak(utterance);
}

/** Call it after each change. Newer words take the place of any that have not been said. */
export function followSpeech() {
  const value = speech();
  const words = spoken(value?.words);
  const now = JSON.stringify(state.values.speech ?? "");
  if (now === asked) return;
  asked = now;
  waiting = words && isSoundOn() ? { words, isHeardOut: Boolean(value?.is_heard_out) } : null;
  if (!value) hush();
  sayWhatWaits();
}

export function sayAgain() {
  if (!isSoundOn()) switchSound();
  hush();
  waiting = { words: spoken(speech()?.again ?? speech()?.words), isHeardOut: false };
  sayWhatWaits();
}

/** The loudspeaker is the one switch for sounds and for the voice. */
export function switchAllSound() {
  switchSound();
  waiting = null;
  if (isSoundOn()) sayAgain();
  else hush();
}

export const waitsForATap = () => !hasBeenTapped && canSpeak() && isSoundOn();

function wake() {
  if (hasBeenTapped || !speaker) return;
  hasBeenTapped = true;
  sayWhatWaits();
  if (!current) speaker.speak(new SpeechSynthesisUtterance(""));
  // The tap must first reach whatever it was aimed at.
  setTimeout(changed);
}

for (const kind of ["click", "keydown"]) addEventListener(kind, wake, true);
speaker?.addEventListener?.("voiceschanged", () => {
  // What waits may have been worded for another voice.
  if (waiting) waiting.words = spoken(speech()?.words);
  sayWhatWaits();
  changed();
});
