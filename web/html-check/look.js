// @ts-check
// One look at the page: a digest of what it shows, and what a player could read and press.

import { mix, readCanvas } from "./canvases.js";
import { clock } from "./clock.js";
import { devices, hearing, isPressable } from "./listeners.js";

const MOST_ELEMENTS = 3000;
const MOST_SPOTS = 200;
/** A canvas that covers this share of the window is where the game is played. */
const STAGE_SHARE = 0.04;

/** @typedef {{ x: number, y: number, text: string, control: boolean }} Spot */

/** @type {(root: ParentNode) => Element[]} */
const elementsOf = (root) =>
  [...root.querySelectorAll("*")].flatMap((it) => [
    it,
    ...(it.shadowRoot ? elementsOf(it.shadowRoot) : []),
  ]);

export const visibleElements = () =>
  elementsOf(document)
    .slice(0, MOST_ELEMENTS)
    .filter((it) => it.checkVisibility({ opacityProperty: true, visibilityProperty: true }));

/** @type {(element: Element) => string} */
const ownText = (element) =>
  [...element.childNodes].map((it) => (it instanceof Text ? it.data : "")).join("") +
  (element instanceof HTMLInputElement ? element.value : "");

/** The part of an element that is in the window. @param {Element} element */
function inWindow(element) {
  const box = element.getBoundingClientRect();
  const [x, y] = [Math.max(0, box.left), Math.max(0, box.top)];
  const [right, bottom] = [Math.min(innerWidth, box.right), Math.min(innerHeight, box.bottom)];
  return { x, y, width: Math.max(0, right - x), height: Math.max(0, bottom - y) };
}

/** @type {(element: Element) => Spot[]} */
function spotOf(element) {
  const control =
    !element.matches("html, body, canvas") &&
    (element.matches("button, input, select, td, [role=button]") ||
      isPressable(element) ||
      getComputedStyle(element).cursor === "pointer");
  const text = ownText(element).trim().slice(0, 80);
  if ((!control && !text) || element.closest("a[href*='//']")) return [];
  const box = inWindow(element);
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  return box.width * box.height > 0 ? [{ x, y, text, control }] : [];
}

/** Brings the first canvas into the window, or else the first button, as a player would. */
export function scrollToGame() {
  const elements = visibleElements();
  const first = (/** @type {string} */ kind) => elements.find((it) => it.matches(kind));
  const game = first("canvas") ?? first("button");
  if (game && game.getBoundingClientRect().top > innerHeight / 2) {
    game.scrollIntoView({ block: "nearest", behavior: "instant" });
  }
}

/** @param {string} dialogs what `alert` and its like have said */
export function look(dialogs) {
  const elements = visibleElements();
  let [digest, painted, hasStage] = [0, false, false];
  let stage = { x: 0, y: 0, width: innerWidth, height: innerHeight };
  /** @type {(text: string) => void} */
  const read = (text) => {
    for (let at = 0; at < text.length; at++) digest = mix(digest, text.charCodeAt(at));
  };
  /** @type {Spot[]} */
  const spots = [];
  read(dialogs);
  for (const element of elements) {
    // Attributes and not boxes or pixels, so that CSS's own hover and focus count for nothing.
    read(element.tagName + ownText(element));
    for (const { name, value } of element.attributes) {
      if (!name.startsWith("on")) read(value.slice(0, 500));
    }
    if (spots.length < MOST_SPOTS) spots.push(...spotOf(element));
    if (!(element instanceof HTMLCanvasElement)) continue;

    const canvas = readCanvas(element);
    digest = mix(digest, canvas.digest);
    painted ||= canvas.painted;
    const box = inWindow(element);
    const least = hasStage ? stage.width * stage.height : innerWidth * innerHeight * STAGE_SHARE;
    const isOverlay = getComputedStyle(element).pointerEvents === "none";
    if (canvas.isInUse && !isOverlay && box.width * box.height > least) {
      [stage, hasStage] = [box, true];
    }
    const { left, top, width, height } = element.getBoundingClientRect();
    for (const word of canvas.words) {
      const x = left + (word.x * width) / element.width;
      const y = top + (word.y * height) / element.height;
      if (Number.isFinite(x + y))
        spots.push({ x, y, text: word.text.slice(0, 80), control: false });
    }
  }
  // Half of an emoji is not text that can be sent.
  for (const spot of spots) spot.text = spot.text.replace(/\p{Surrogate}/gu, "");
  return {
    digest,
    blankStage: hasStage && !painted,
    framed: elements.some((it) => it.matches("iframe")),
    stage,
    spots,
    devices: devices(elements),
    heard: hearing.heard,
    callbacks: clock.callbacks,
    looping: clock.looping,
  };
}
