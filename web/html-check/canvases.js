// @ts-check
// Reads what the game's canvases show: their pixels, and the words and shapes drawn on them. In a
// replay it also skips the painting that nobody will see.

import { clock, wrapMethod } from "./clock.js";

const SAMPLE = { width: 400, height: 300 };
const MAX_WORDS = 100;
/** Of a frame's shapes, the last are kept, since they are in front. */
const MAX_SHAPES = 150;
const MAX_WRITTEN_CANVASES = 40;
/** A canvas that is painted at least once in so many frames is being painted all the time. */
export const STREAK_GAP = 4;
/** How many such paintings come before any is skipped. */
const STREAK_LENGTH = 8;
/** Words are gone once their canvas is painted this many frames after them. */
const WORDS_LAST_FRAMES = 6;
/** Words on a canvas outside the page, such as a library's label, are taken to show this long. */
const LABELS_LAST_FRAMES = 30;

/**
 * A word or a shape, with its middle in the canvas's own pixels.
 * @typedef {{ x: number, y: number, text?: string, width?: number, height?: number, colour?: string }} Mark
 */
/**
 * @typedef {object} Surface
 * @property {HTMLCanvasElement} canvas
 * @property {number} frame when it was last painted
 * @property {number} streak
 * @property {boolean} isRead the game reads its pixels or paths, so all of it is painted
 * @property {boolean} isSkipped in this frame
 * @property {boolean} isSketched in this frame
 * @property {string[]} words
 * @property {number} wordsFrame
 * @property {string[]} earlierWords those of the frame before
 * @property {Mark[]} labels where the words were, when they were new or their frame was sketched
 * @property {Mark[]} shapes from the last frame that was sketched
 * @property {[number, number, number, number]} path its left, top, right and bottom
 */

/**
 * A replay may `skip` painting. It notes where things are only in the last painting before a look,
 * which comes after `framesLeft`.
 * `calls` counts the game's calls, as a measure of its weight.
 */
export const painting = { skips: false, framesLeft: 0, hasShapes: false, calls: 0 };

/** @type {WeakMap<object, Surface>} */
const surfaces = new WeakMap();
/** The surfaces with words, the latest last. @type {Set<Surface>} */
const written = new Set();
const sampler = new OffscreenCanvas(SAMPLE.width, SAMPLE.height).getContext("2d", {
  willReadFrequently: true,
});

/** @type {(digest: number, value: number) => number} */
export const mix = (digest, value) => Math.imul(digest ^ value ^ (digest >>> 15), 0x01000193);

/**
 * Whether two pixels differ visibly. Edges drawn in the background's own colour differ from it only
 * by rounding.
 * @type {(one: number, other: number) => boolean}
 */
const differs = (one, other) =>
  [0, 8, 16, 24].some((shift) => Math.abs(((one >> shift) & 255) - ((other >> shift) & 255)) > 3);

/** @type {(canvas: HTMLCanvasElement) => Surface} */
const newSurface = (canvas) => ({
  canvas,
  frame: -1,
  streak: 0,
  isRead: false,
  isSkipped: false,
  isSketched: false,
  words: [],
  wordsFrame: -1,
  earlierWords: [],
  labels: [],
  shapes: [],
  path: [Infinity, Infinity, -Infinity, -Infinity],
});

/**
 * The prototype of a pen for the rest of a frame that nobody looks at. Its methods are native,
 * because with coverage on, even an empty function of ours costs more than the call that it skips.
 */
const idlePen = Object.create(CanvasRenderingContext2D.prototype);
/** @type {CanvasRenderingContext2D[]} */
const idlePens = [];

/** Parsing colours is much of a frame's cost, but a picture may need one that was set long before. */
export function skipColours() {
  for (const name of ["fillStyle", "strokeStyle", "shadowColor", "filter"]) {
    const own = Object.getOwnPropertyDescriptor(CanvasRenderingContext2D.prototype, name);
    Object.defineProperty(idlePen, name, { ...own, set: Object(Function.prototype) });
  }
}

export function wakePens() {
  for (const pen of idlePens.splice(0)) {
    Object.setPrototypeOf(pen, CanvasRenderingContext2D.prototype);
  }
}

/** @type {(surface: Surface, pen: CanvasRenderingContext2D) => void} */
function beginFrame(surface, pen) {
  const gap = clock.frame - surface.frame;
  surface.streak = gap <= STREAK_GAP ? surface.streak + 1 : 0;
  surface.frame = clock.frame;
  const isSteady = surface.streak >= STREAK_LENGTH;
  surface.isSkipped = painting.skips && isSteady && !surface.isRead;
  surface.isSketched = (painting.framesLeft < gap || !isSteady) && surface.canvas.isConnected;
  if (surface.isSketched) surface.shapes = [];
  else if (surface.isSkipped && Object.getPrototypeOf(pen) === Object.getPrototypeOf(idlePen)) {
    idlePens.push(Object.setPrototypeOf(pen, idlePen));
  }
  if (clock.frame - surface.wordsFrame >= WORDS_LAST_FRAMES && surface.words.length > 0) {
    [surface.words, surface.labels] = [[], []];
  }
}

/** @typedef {(surface: Surface, pen: CanvasRenderingContext2D, given: unknown[]) => void} Note */

/** @type {Note} */
function noteWords(surface, pen, [words, left, baseline]) {
  if (surface.wordsFrame !== clock.frame) {
    [surface.earlierWords, surface.words, surface.wordsFrame] = [surface.words, [], clock.frame];
    if (surface.isSketched) surface.labels = [];
    written.delete(surface);
    written.add(surface);
    for (const old of written) {
      if (written.size <= MAX_WRITTEN_CANVASES) break;
      written.delete(old);
    }
  }
  const text = String(words).slice(0, 80);
  // An outline or a shadow draws the same word again.
  if (surface.words.length >= MAX_WORDS || surface.words.at(-1) === text) return;
  surface.words.push(text);
  // A game may draw its last screen once, and stop.
  if (!surface.isSketched && (surface.earlierWords.includes(text) || /\d/.test(text))) return;
  if (surface.labels.length >= 2 * MAX_WORDS) surface.labels.splice(0, MAX_WORDS);
  const lean = { left: 1, start: 1, center: 0, right: -1, end: -1 }[pen.textAlign];
  const middle = { x: Number(left) + lean * text.length * 3, y: Number(baseline) };
  const { x, y } = pen.getTransform().transformPoint(middle);
  surface.labels.push({ text, x, y });
}

/** @type {Note} */
function noteBox(surface, pen, box) {
  if (!surface.isSketched || !painting.hasShapes) return;
  const [left = 0, top = 0, wide = 0, high = 0] = box.map(Number);
  const { a, b, c, d, e, f } = pen.getTransform();
  const [x, y] = [left + wide / 2, top + high / 2];
  if (surface.shapes.length >= 2 * MAX_SHAPES) surface.shapes.splice(0, MAX_SHAPES);
  surface.shapes.push({
    x: a * x + c * y + e,
    y: b * x + d * y + f,
    width: Math.abs(a * wide) + Math.abs(c * high),
    height: Math.abs(b * wide) + Math.abs(d * high),
    colour: typeof pen.fillStyle === "string" ? pen.fillStyle : "",
  });
}

/** @type {Note} */
function notePicture(surface, pen, given) {
  if (!surface.isSketched) return;
  const { width, height } = Object(given[0]);
  const box = given.length === 3 ? [given[1], given[2], width, height] : given.slice(-4);
  noteBox(surface, pen, box);
}

/** @type {(surface: Surface, x: unknown, y: unknown) => void} */
function extendPath({ path }, x, y) {
  path[0] = Math.min(path[0], Number(x));
  path[1] = Math.min(path[1], Number(y));
  path[2] = Math.max(path[2], Number(x));
  path[3] = Math.max(path[3], Number(y));
}

/** @type {Note} */
function notePoint(surface, _, given) {
  if (surface.isSketched) extendPath(surface, given[0], given[1]);
}

/** @type {Note} */
function noteCorners(surface, _, given) {
  if (!surface.isSketched) return;
  const [x = 0, y = 0, width = 0, height = 0] = given.map(Number);
  extendPath(surface, x, y);
  extendPath(surface, x + width, y + height);
}

/** @type {Note} */
function noteCircle(surface, pen, given) {
  if (!surface.isSketched) return;
  const [x = 0, y = 0, radius = 0] = given.map(Number);
  noteCorners(surface, pen, [x - radius, y - radius, 2 * radius, 2 * radius]);
}

/** @type {Note} */
function notePath(surface, pen) {
  if (!surface.isSketched) return;
  const [left, top, right, bottom] = surface.path;
  if (left <= right) noteBox(surface, pen, [left, top, right - left, bottom - top]);
  surface.path = [Infinity, Infinity, -Infinity, -Infinity];
}

/** @type {(given: unknown[]) => boolean} */
const hasBadRadius = (given) => !(Number(given[2]) >= 0);
/** @type {(given: unknown[]) => boolean} */
const hasBadPicture = (given) => !(Object(given[0]).width > 0);

/**
 * Each call that paints or adds to a path, with how it is noted, and a test of whether it may
 * throw. Such a call is never skipped, so that the game's error shows.
 * @type {[string, Note?, ((given: unknown[]) => boolean)?][]}
 */
const PEN_CALLS = [
  ["fillText", noteWords],
  ["strokeText", noteWords],
  ["fillRect", noteBox],
  ["strokeRect", noteBox],
  ["drawImage", notePicture, hasBadPicture],
  ["fill", notePath],
  ["stroke", notePath],
  ["moveTo", notePoint],
  ["lineTo", notePoint],
  ["arcTo", notePoint],
  ["rect", noteCorners],
  ["roundRect", noteCorners],
  ["arc", noteCircle, hasBadRadius],
  ["ellipse", noteCircle, hasBadRadius],
  ["clearRect"],
  ["putImageData"],
  ["closePath"],
  ["quadraticCurveTo"],
  ["bezierCurveTo"],
];

export function watchCanvases() {
  wrapMethod(HTMLCanvasElement.prototype, "getContext", (call, canvas, given) => {
    if (String(given[0]).includes("webgl")) {
      given[1] = { ...Object(given[1]), preserveDrawingBuffer: true, antialias: false };
    }
    const [context, surface] = [call(), surfaces.get(canvas) ?? newSurface(canvas)];
    surfaces.set(canvas, surface);
    if (context) surfaces.set(context, surface);
    return context;
  });
  const pens = CanvasRenderingContext2D.prototype;
  for (const [name, note, mayThrow] of PEN_CALLS) {
    const original = Reflect.get(pens, name);
    /**
     * A plain function, since a proxy costs more than the call that it would skip.
     * @this {CanvasRenderingContext2D}
     * @param {unknown[]} given
     */
    function watched(...given) {
      const surface = surfaces.get(this);
      painting.calls++;
      if (surface) {
        if (surface.frame !== clock.frame) beginFrame(surface, this);
        note?.(surface, this, given);
        if (surface.isSkipped && !mayThrow?.(given)) return;
      }
      Reflect.apply(original, this, given);
    }
    Reflect.set(pens, name, watched);
    // An arc only adds to the path, and so is left to throw for itself.
    if (mayThrow === hasBadRadius) idlePen[name] = original;
    else if (note !== noteWords && !mayThrow) idlePen[name] = Function.prototype;
  }
  for (const name of ["getImageData", "isPointInPath", "isPointInStroke"]) {
    wrapMethod(pens, name, (call, pen) => {
      Object.assign(surfaces.get(pen) ?? {}, { isRead: true, isSkipped: false });
      wakePens();
      return call();
    });
  }
}

/**
 * The words and shapes on a canvas, or nothing if it has no context.
 * @param {HTMLCanvasElement} canvas
 */
export function sketchOf(canvas) {
  const surface = surfaces.get(canvas);
  const labels = surface?.labels.filter((it) => surface.words.includes(it.text ?? ""));
  return surface && labels?.concat(surface.shapes.slice(-MAX_SHAPES));
}

/** The words on every canvas. A label that has a number stays until it is written again. */
export function drawnWords() {
  return [...written].flatMap(({ canvas, words, wordsFrame }) => {
    if (canvas.isConnected) return canvas.checkVisibility() ? words : [];
    const isNew = clock.frame - wordsFrame < LABELS_LAST_FRAMES;
    return isNew ? words : words.filter((it) => /\d/.test(it) && canvas.width > 1);
  });
}

/** @param {HTMLCanvasElement} canvas */
export function readPixels(canvas) {
  let [digest, painted] = [0, false];
  if (!sampler || !canvas.width || !canvas.height) return { digest, painted };
  sampler.clearRect(0, 0, SAMPLE.width, SAMPLE.height);
  sampler.drawImage(canvas, 0, 0, SAMPLE.width, SAMPLE.height);
  const pixels = new Int32Array(
    sampler.getImageData(0, 0, SAMPLE.width, SAMPLE.height).data.buffer,
  );
  for (let at = 0; at < pixels.length; at++) {
    digest = mix(digest, pixels[at] ?? 0);
    painted ||= pixels[at] !== pixels[0] && differs(pixels[at] ?? 0, pixels[0] ?? 0);
  }
  return { digest, painted };
}
