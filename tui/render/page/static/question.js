// A question: yes or no, or a line to type. What is half typed outlasts a lost line and a reload.

import { wayBack } from "./address.js";
import { ActionButton } from "./buttons.js";
import { belongsToAnInputMethod } from "./keys.js";
import { line } from "./line.js";
import { changed, state } from "./state.js";
import { inTab } from "./storage.js";
import { send } from "./taps.js";
import { h } from "./vendor/preact.js";
import { WORDS } from "./words.js";

/** @import { Question } from "./types.js" */

/** @type {Question | null} */
let shown = null;

const answerBox = () => /** @type {HTMLInputElement | null} */ (document.getElementById("answer"));
const asked = () => (state.ended ? null : (state.gate ?? state.question));

/** @param {Event} event */
function answer(event) {
  event.preventDefault();
  const question = asked();
  const text = answerBox()?.value ?? "";
  if (!question) return;
  Object.assign(question, { text, suggested: false });
  line.send("answer", question.asks, text.replace(/\p{Surrogate}/gu, ""));
}

function keepDraft() {
  const question = asked();
  if (question && !question.secret) inTab.set("draft", `${question.asks}\n${answerBox()?.value}`);
}

/** @param {Question} question */
function TypedAnswer(question) {
  const cancel = wayBack();
  return h(
    "form",
    { onSubmit: answer },
    h("label", { for: "answer", id: "asks" }, question.asks),
    question.why && h("p", null, question.why),
    h("input", {
      id: "answer",
      type: question.secret ? "password" : "text",
      dir: "auto",
      maxLength: question.limit,
      autocomplete: "off",
      enterkeyhint: "done",
      spellcheck: false,
      onInput: keepDraft,
      /** @param {KeyboardEvent} event */
      onKeyDown(event) {
        if (event.key === "Enter" && belongsToAnInputMethod(event)) event.preventDefault();
      },
    }),
    h("p", { id: "problem", class: "warn", role: "alert" }, state.offline || state.problem),
    h("div", { class: "answers" }, cancel && ActionButton(cancel), h("button", { class: "button main" }, WORDS.done)),
  );
}

/** @param {Question} question */
function YesOrNo(question) {
  const buttons = question.buttons ?? [];
  return [
    h("p", { id: "asks", dir: "auto" }, question.asks),
    h("div", { class: "answers" }, buttons.map(ActionButton)),
  ];
}

/** It stands at the top, away from the buttons that led to it, and clear of a soft keyboard. */
export function QuestionBox() {
  const question = asked();
  if (!question) return null;
  const properties = { key: question.asks, id: "question", "aria-labelledby": "asks", tabIndex: -1 };
  const content = question.limit ? TypedAnswer(question) : YesOrNo(question);
  // One that cannot be put off leaves the screen below it to be read.
  if (!wayBack()) return h("section", { ...properties, class: "box" }, content);
  return h("dialog", { ...properties, class: "box", onCancel: cancel, onClose: changed }, content);
}

/**
 * As by Android's Back. The app closes the question itself.
 * @param {Event} event
 */
function cancel(event) {
  event.preventDefault();
  send(wayBack()?.action ?? "");
}

/** The box holds what is typed, so its text is set here, and only when the server has some to add. */
export function followQuestion() {
  const before = shown;
  const question = asked();
  const box = answerBox();
  shown = question;
  if (before && !question && !state.ended) inTab.set("draft", "");
  if (!question || !box || question === before) return;
  if (question.asks !== before?.asks || state.gate) fill(box, question);
  else if (!question.suggested) addEarlyKeys(box, before, question.text ?? "");
}

/**
 * @param {HTMLInputElement} box
 * @param {Question} question
 */
function fill(box, question) {
  const [draftFor, draft] = inTab.get("draft").split("\n");
  const hasDraft = draftFor === question.asks && !state.gate;
  box.value = hasDraft ? draft : (question.text ?? "");
  // A dialog is opened next, and gives it the focus then.
  box.focus();
  box.setSelectionRange(question.suggested && !hasDraft ? 0 : box.value.length, box.value.length);
}

/**
 * Keys that were typed before the box was up have just come round. They go before what was typed in it since.
 * @param {HTMLInputElement} box
 * @param {Question} before
 * @param {string} text
 */
function addEarlyKeys(box, before, text) {
  if (before.suggested && box.value === before.text) box.value = "";
  const known = before.suggested ? "" : (before.text ?? "");
  if (text === known || !text.startsWith(known)) return;
  box.setRangeText(text.slice(known.length), known.length, known.length);
  box.setSelectionRange(box.value.length, box.value.length);
}
