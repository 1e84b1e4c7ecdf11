// @ts-check
// Takes a snapshot of the page: a digest of what it shows, and what a player could read and press.

import { mix, readPixels, sketchOf } from "./canvases.js";
import { clock } from "./clock.js";
import { devices, inputs, isPressable } from "./listeners.js";

const MAX_ELEMENTS = 3000;
const MAX_LANDMARKS = 200;
const MAX_FIELDS = 20;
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

/** Values that a player might give a form control. @type {(element: Element) => string[]} */
function valuesFor(element) {
  if (element instanceof HTMLSelectElement) {
    return [...element.options].slice(0, 12).map((it) => it.value);
  }
  if (!(element instanceof HTMLInputElement) || element.readOnly) return [];
  if (element.type === "text") return ["1", "2", "5", "50", "a", "e", "hello"];
  if (element.type !== "range" && element.type !== "number") return [];
  const [least, most] = [Number(element.min || 0), Number(element.max || 100)];
  const step = Number(element.step) || 1;
  const along = (/** @type {number} */ share) => Math.floor(((most - least) * share) / step) * step;
  return [0, 0.1, 0.25, 0.4, 0.5, 0.6, 0.75, 0.9, 1].map((it) => String(least + along(it)));
}

/**
 * How far down a player would scroll, to bring the first canvas into the window, or else the first
 * button.
 * @param {Element[]} elements
 */
export function scrollOfGame(elements) {
  const first = (/** @type {string} */ kind) => elements.find((it) => it.matches(kind));
  const box = (first("canvas") ?? first("button"))?.getBoundingClientRect();
  const scrolled = visualViewport?.pageTop ?? 0;
  if (!box || box.top + scrolled <= innerHeight / 2) return 0;
  return Math.max(0, Math.round(scrolled + Math.min(box.top, box.bottom - innerHeight)));
}

/**
 * @param {string} dialogs what `alert` and its like have said
 * @param {boolean} hasPixels whether the digest and `blankStage` are wanted, which are slow
 */
export function takeSnapshot(dialogs, hasPixels) {
  const elements = visibleElements();
  let [digest, painted, hasStage] = [0, false, false];
  let stage = { x: 0, y: 0, width: innerWidth, height: innerHeight };
  /** @type {(text: string) => void} */
  const read = (text) => {
    for (let at = 0; at < text.length; at++) digest = mix(digest, text.charCodeAt(at));
  };
  /** @type {Landmark[]} */
  const landmarks = [];
  /** @type {{ at: number[], values: string[] }[]} */
  const fields = [];
  /** @type {number[][]} */
  const shapes = [];
  read(dialogs);
  for (const element of elements) {
    // The digest covers attributes, not boxes or pixels, so that CSS's own hover and focus effects
    // do not change it.
    if (hasPixels) read(element.tagName + ownText(element));
    for (const { name, value } of hasPixels ? element.attributes : []) {
      if (!name.startsWith("on")) read(value.slice(0, 500));
    }
    if (landmarks.length < MAX_LANDMARKS) landmarks.push(...landmarksOf(element));
    const values = valuesFor(element);
    if (values.length > 0 && fields.length < MAX_FIELDS) {
      const { x, y, width, height } = inWindow(element);
      fields.push({ at: [x + width / 2, y + height / 2].map(Math.round), values });
    }
    if (!(element instanceof HTMLCanvasElement)) continue;

    if (hasPixels) {
      const pixels = readPixels(element);
      digest = mix(digest, pixels.digest);
      painted ||= pixels.painted;
    }
    const sketch = sketchOf(element);
    const box = inWindow(element);
    const least = hasStage ? stage.width * stage.height : innerWidth * innerHeight * STAGE_SHARE;
    const isOverlay = getComputedStyle(element).pointerEvents === "none";
    if (sketch && !isOverlay && box.width * box.height > least) {
      [stage, hasStage] = [box, true];
    }
    const { left, top, width, height } = element.getBoundingClientRect();
    for (const mark of sketch ?? []) {
      const x = left + (mark.x * width) / element.width;
      const y = top + (mark.y * height) / element.height;
      if (!Number.isFinite(x + y)) continue;
      if (mark.text) landmarks.push({ x, y, text: mark.text, control: false });
      else if (x > box.x && y > box.y && x < box.x + box.width && y < box.y + box.height) {
        shapes.push([Math.round(x), Math.round(y)]);
      }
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
    shapes,
    fields,
    scrollOfGame: scrollOfGame(elements),
    scrollRange: Math.max(0, (document.scrollingElement?.scrollHeight ?? 0) - innerHeight),
    elements: elements.length,
    frame: clock.frame,
    devices: devices(elements),
    inputsReceived: inputs.received,
    callbacks: clock.callbacks,
    looping: clock.looping,
  };
}
