// Painting the whole map takes too long to follow a brush. So each stroke's own ground is laid over
// the map at once, and the whole is painted again when the brush has rested.

import { signal } from "@preact/signals";
import type { Point } from "../components/viewport.tsx";

const REST_MS = 500;

export interface LaidPatch {
  /** The number of the stroke that it shows. */
  stroke: number;
  image: HTMLImageElement;
  corner: Point;
}

export const patches = signal<LaidPatch[]>([]);

let strokes = 0;
let paintedStrokes = 0;
let rested: Promise<unknown> = Promise.resolve();

export const strokesMade = () => strokes;
export const countStroke = () => ++strokes;

export function layPatch(patch: LaidPatch): void {
  if (patch.stroke > paintedStrokes) patches.value = [...patches.value, patch];
}

/** Takes away the patches of the first `count` strokes, which the whole map now shows. */
export function liftPatches(count: number): void {
  paintedStrokes = Math.max(paintedStrokes, count);
  patches.value = patches.peek().filter(({ stroke }) => stroke > count);
}

/** Puts off painting the whole map until a moment after the returned function is called. */
export function holdPainting(): () => void {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = () => setTimeout(resolve, REST_MS);
  });
  rested = Promise.all([rested, released]);
  return release;
}

export async function whenBrushRests(): Promise<void> {
  for (let awaited: unknown; awaited !== rested; await awaited) awaited = rested;
}
