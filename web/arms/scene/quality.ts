// Chooses the graphics quality. On "auto" it steps down when frames arrive late.

import { settings } from "../saved.ts";
import type { RenderOptions } from "../stage/stage.ts";

/** `slow` is the frame time, in milliseconds, past which a level gives way to the next. */
const LEVELS = [
  { name: "high", slow: 24, pixelRatio: 2, bloom: true, antialias: true, shadows: true },
  // A display held at 30 Hz to save power is not slow, so this level allows for it.
  { name: "medium", slow: 38, pixelRatio: 1, bloom: false, antialias: true, shadows: true },
  { name: "low", slow: Infinity, pixelRatio: 0.8, bloom: false, antialias: false, shadows: false },
] as const;

const PHONE_PIXEL_RATIO = 1.5;
/** A wave is dense from the first count of enemies until it thins to the second. */
const DENSE = { from: 100, until: 50 };
const SAMPLE_MS = 2000;

const phone = matchMedia("(pointer: coarse)");

export class Quality {
  #automatic: (typeof LEVELS)[number] = LEVELS[0];
  #frames: number[] = [];
  #spent = 0;
  #dense = false;

  /** Judges by the median, so that one long frame while a model loads changes nothing. */
  observe(milliseconds: number): void {
    if (settings.peek().quality !== "auto") return;
    this.#frames.push(milliseconds);
    this.#spent += milliseconds;
    if (this.#spent < SAMPLE_MS || this.#frames.length < 5) return;
    const median = this.#frames.sort((a, b) => a - b)[this.#frames.length >> 1] ?? 0;
    if (median > this.#automatic.slow) {
      this.#automatic = LEVELS[LEVELS.indexOf(this.#automatic) + 1] ?? this.#automatic;
    }
    this.#frames = [];
    this.#spent = 0;
  }

  renderOptions(enemies: number): RenderOptions {
    this.#dense = enemies >= (this.#dense ? DENSE.until : DENSE.from);
    const level = LEVELS.find(({ name }) => name === settings.peek().quality) ?? this.#automatic;
    const maxRatio = this.#dense ? 1 : phone.matches ? PHONE_PIXEL_RATIO : Infinity;
    return { ...level, pixelRatio: Math.min(level.pixelRatio, devicePixelRatio, maxRatio) };
  }
}
