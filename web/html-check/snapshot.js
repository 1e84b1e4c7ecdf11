// @ts-check
// Takes a snapshot of the page: a digest of what it shows, and what a player could read and press.

import { mix, readCanvas } from "./canvases.js";
import { clock } from "./clock.js";
import { devices, inputs, isPressable } from "./listeners.js";

const MAX_ELEMENTS = 3000;
const MAX_LANDMARKS = 200;
/** A canvas that covers this share of the window is where the game is played. */
const STAGE_SHARE = 0.04;

/** @typedef {{ x: number, y: number, text: string, control: boolean }} Landmark */

/** @type {(root: ParentNode) => Element[]} */
const elementsOf = (root) =>
  [...root.querySelectorAll("*")].flatMap((it) => [
    it,
    ...(it.shadowRoot ? elementsOf(it.shadowRoot) : []),
  ]);

export const visibleElements = () =>
  elementsOf(document)
    .slice(0, MAX_ELEMENTS)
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

/** @type {(element: Element) => Landmark[]} */
function landmarksOf(element) {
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
export function takeSnapshot(dialogs) {
  const elements = visibleElements();
  let [digest, painted, hasStage] = [0, false, false];
  let stage = { x: 0, y: 0, width: innerWidth, height: innerHeight };
  /** @type {(text: string) => void} */
  const read = (text) => {
    for (let at = 0; at < text.length; at++) digest = mix(digest, text.charCodeAt(at));
  };
  /** @type {Landmark[]} */
  const landmarks = [];
  read(dialogs);
  for (const element of elements) {
    // The digest covers attributes, not boxes or pixels, so that CSS's own hover and focus effects
    // do not change it.
    read(element.tagName + ownText(element));
    for (const { name, value } of element.attributes) {
      if (!name.startsWith("on")) read(value.slice(0, 500));
    }
    if (landmarks.length < MAX_LANDMARKS) landmarks.push(...landmarksOf(element));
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
        landmarks.push({ x, y, text: word.text.slice(0, 80), control: false });
    }
  }
  // Cutting a text can leave half of a surrogate pair, which cannot be sent as JSON.
  for (const landmark of landmarks) landmark.text = landmark.text.replace(/\p{Surrogate}/gu, "");
  return {
    digest,
    blankStage: hasStage && !painted,
    hasFrame: elements.some((it) => it.matches("iframe")),
    stage,
    landmarks,
    devices: devices(elements),
    inputsReceived: inputs.received,
    callbacks: clock.callbacks,
    looping: clock.looping,
  };
}
