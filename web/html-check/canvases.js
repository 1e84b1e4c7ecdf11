// @ts-check
// Reads what the game's canvases show: their pixels, and the words drawn on them.

import { clock, wrapMethod } from "./clock.js";

const SAMPLE = { width: 400, height: 300 };
const MAX_WORDS = 100;

/** @typedef {{ text: string, x: number, y: number }} Word in the canvas's own pixels */
/** @typedef {{ frame: number, fresh: boolean, digest: number, words: Word[] }} Surface */

/**
 * The state of each canvas that has a context.
 * @type {WeakMap<object, Surface>}
 */
const surfaces = new WeakMap();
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

/** @type {(pen: CanvasRenderingContext2D, given: unknown[]) => void} */
function noteWords(pen, [words, left, baseline]) {
  const surface = surfaces.get(pen.canvas);
  if (!surface || !pen.canvas.isConnected) return;
  if (surface.frame !== clock.frame) surface.words = [];
  [surface.frame, surface.fresh] = [clock.frame, true];
  if (surface.words.length < MAX_WORDS) {
    const text = String(words);
    const lean = { left: 1, start: 1, center: 0, right: -1, end: -1 }[pen.textAlign];
    const middle = { x: Number(left) + lean * text.length * 3, y: Number(baseline) };
    const { x, y } = pen.getTransform().transformPoint(middle);
    surface.words.push({ text, x, y });
  }
}

export function watchCanvases() {
  wrapMethod(HTMLCanvasElement.prototype, "getContext", (call, canvas, given) => {
    if (String(given[0]).includes("webgl")) {
      given[1] = { ...Object(given[1]), preserveDrawingBuffer: true, antialias: false };
    }
    if (!surfaces.has(canvas))
      surfaces.set(canvas, { frame: 0, fresh: false, digest: 0, words: [] });
    return call();
  });
  for (const name of ["fillText", "strokeText"]) {
    wrapMethod(CanvasRenderingContext2D.prototype, name, (call, pen, given) => {
      noteWords(pen, given);
      return call();
    });
  }
}

/** @param {HTMLCanvasElement} canvas */
export function readCanvas(canvas) {
  const surface = surfaces.get(canvas);
  const isInUse = surface !== undefined;
  if (!sampler || !canvas.width || !canvas.height) {
    return { digest: 0, painted: false, isInUse, words: [] };
  }
  sampler.clearRect(0, 0, SAMPLE.width, SAMPLE.height);
  sampler.drawImage(canvas, 0, 0, SAMPLE.width, SAMPLE.height);
  const pixels = new Int32Array(
    sampler.getImageData(0, 0, SAMPLE.width, SAMPLE.height).data.buffer,
  );
  let [digest, painted] = [0, false];
  for (let at = 0; at < pixels.length; at++) {
    digest = mix(digest, pixels[at] ?? 0);
    painted ||= pixels[at] !== pixels[0] && differs(pixels[at] ?? 0, pixels[0] ?? 0);
  }
  if (surface) {
    // The picture has changed and no word was drawn, so the old ones are taken to be gone.
    if (!surface.fresh && digest !== surface.digest) surface.words = [];
    [surface.fresh, surface.digest] = [false, digest];
  }
  return { digest, painted, isInUse, words: surface?.words ?? [] };
}
