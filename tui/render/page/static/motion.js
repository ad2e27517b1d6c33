// Showing what has just happened. The page is already as it should be, and only pictures move, so no tap waits.

import { Back, Face } from "./kinds/card.js";
import { render } from "./vendor/preact.js";
import { filled, WORDS } from "./words.js";

/** @import { Card, Moment, Place } from "./types.js" */
/** @typedef {Map<string, {box: DOMRect, picture: Element}>} Spots */

const FLIGHT = { duration: 320, easing: "cubic-bezier(0.2, 0.8, 0.3, 1)", fill: /** @type {const} */ ("backwards") };
const STAGGER_MS = 60;
const CONFETTI_COUNT = 36;
const SHAKE = [0, -9, 8, -6, 4, 0].map((x) => ({ transform: `translateX(${x}px)` }));
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Each card of a hand or a stack, by its slot and its name.
 * @returns {Spots}
 */
export function noteWhereCardsAre() {
  const spots = new Map();
  if (reducedMotion.matches) return spots;
  for (const holder of document.querySelectorAll("[data-card]")) {
    const picture = holder.querySelector("svg");
    if (picture) spots.set(holder.getAttribute("data-card"), { box: holder.getBoundingClientRect(), picture });
  }
  return spots;
}

/** @param {Place | undefined} place */
function locate(place) {
  const slot = place && document.querySelector(`[data-slot=${place.slot}]`);
  const parts = slot?.querySelectorAll("[data-place]");
  return (parts?.[place?.index ?? 0] ?? slot)?.getBoundingClientRect();
}

/**
 * The transform that would lay something in one box over another.
 * @param {DOMRect} box
 * @param {DOMRect} other
 */
function over(box, other) {
  const x = other.x + other.width / 2 - box.x - box.width / 2;
  const y = other.y + other.height / 2 - box.y - box.height / 2;
  return `translate(${x}px, ${y}px) scale(${Math.min(other.width / box.width, other.height / box.height, 3)})`;
}

/**
 * Something that is there only while it moves.
 * @param {string} className
 * @param {Keyframe[]} frames
 * @param {KeyframeAnimationOptions} timing
 */
function passing(className, frames, timing) {
  const element = Object.assign(document.createElement("div"), { className: `passing ${className}` });
  element.setAttribute("aria-hidden", "true");
  document.body.append(element);
  const animation = element.animate(frames, timing);
  animation.onfinish = animation.oncancel = () => element.remove();
  return element;
}

/**
 * @param {DOMRect | undefined} from
 * @param {DOMRect | undefined} to
 * @param {Element | Card | undefined} what a picture, or a card; none flies face down
 */
function fly(from, to, what, delay = 0) {
  if (!from || !to) return;
  const box = new DOMRect(0, 0, 60, 84);
  const frames = [{ transform: over(box, from) }, { transform: over(box, to) }];
  const ghost = passing("ghost", frames, { ...FLIGHT, duration: 420, delay });
  if (what instanceof Element) ghost.append(what.cloneNode(true));
  else render(what ? Face(what) : Back(), ghost);
}

function confetti() {
  for (let index = 0; index < CONFETTI_COUNT; index++) {
    const x = Math.random() * 100;
    const frames = [
      { transform: `translate(${x}vw, -5vh) rotate(0)` },
      { transform: `translate(${x + Math.random() * 24 - 12}vw, 105vh) rotate(${Math.random() * 4 - 2}turn)` },
    ];
    const timing = { ...FLIGHT, easing: "ease-in", duration: 1100 + Math.random() * 900, delay: Math.random() * 400 };
    passing(`confetti colour-${index % 8}`, frames, timing);
  }
}

/** @param {string} words */
function cheer(words) {
  const frames = [
    { opacity: 0, transform: "scale(0.4)" },
    { opacity: 1, transform: "scale(1.1)", offset: 0.2 },
    { opacity: 1, transform: "scale(1)", offset: 0.75 },
    { opacity: 0, transform: "translateY(-30px)" },
  ];
  passing("cheer", frames, { ...FLIGHT, easing: "ease-out", duration: 1100, delay: 200 }).textContent = words;
}

function turnOver() {
  const frames = [{ transform: "perspective(700px) rotateY(90deg) scale(1.1)" }, { transform: "none" }];
  document.querySelector(".turned svg")?.animate(frames, FLIGHT);
}

/** @type {Record<string, (moment: Moment) => void>} */
const FLOURISHES = {
  right({ streak = 0 }) {
    turnOver();
    if (streak > 1) cheer(filled(WORDS.streak, streak));
  },
  miss() {
    turnOver();
    document.querySelector(".turned .fit")?.animate(SHAKE, { duration: 380, delay: 220 });
    document.querySelector(".callout")?.animate([{ transform: "scale(0)" }, { transform: "none" }], FLIGHT);
    passing("flash", [{ opacity: 0 }, { opacity: 1, offset: 0.3 }, { opacity: 0 }], { duration: 700 });
  },
  wrong: () => document.querySelector(".sum .fit")?.animate(SHAKE, { duration: 380 }),
  solved: confetti,
  win: confetti,
  celebration: confetti,
};

/**
 * Cards slide from where they were, new ones come from the moment's source, and those that have gone fly to its target.
 * @param {Spots} before
 * @param {Moment | undefined} moment
 */
export function showMotion(before, moment) {
  if (reducedMotion.matches || document.hidden) return;
  const now = noteWhereCardsAre();
  const source = locate(moment?.source);
  const target = locate(moment?.target);
  const isDeal = moment?.kind === "deal";
  let flown = 0;
  for (const [key, { box, picture }] of now) {
    const old = isDeal ? undefined : before.get(key)?.box;
    if (old && (old.x !== box.x || old.y !== box.y)) {
      picture.animate([{ transform: over(box, old) }, { transform: "none" }], FLIGHT);
    } else if (!old && source && (isDeal || key.startsWith(`${moment?.target?.slot} `))) {
      const frames = [
        { transform: over(box, source), opacity: 0 },
        { opacity: 1, offset: 0.15 },
        { transform: "none" },
      ];
      picture.animate(frames, { ...FLIGHT, delay: STAGGER_MS * flown++ });
    }
  }
  if (!moment) return;
  for (const [key, { box, picture }] of before) {
    if (!now.has(key) && key.startsWith(`${moment.source?.slot} `)) fly(box, target, picture, STAGGER_MS * flown++);
  }
  if (!flown) fly(source, target, moment.card);
  FLOURISHES[moment.kind]?.(moment);
}
