// @ts-check
// Counts how often a rule acts, in a page whose rules have been wrapped in `__oddforge.tally`.

import { clock } from "./clock.js";

/** A rule that acts again within this many frames is still acting, since a game may step slowly. */
const LONGEST_PAUSE = 3;

/** @type {Map<number, { firings: number, frames: number }>} */
const tallies = new Map();
/** The frame in which each rule last acted. @type {Map<number, number>} */
const lastActed = new Map();

/**
 * A rule has acted unless it left its value as it was `before`.
 * @type {<T>(rule: number, before: unknown, after: T) => T}
 */
export function tally(rule, before, after) {
  const pause = clock.frame - (lastActed.get(rule) ?? -Infinity);
  if (before === after || pause === 0) return after;
  const { firings = 0, frames = 0 } = tallies.get(rule) ?? {};
  tallies.set(rule, { firings: firings + Number(pause > LONGEST_PAUSE), frames: frames + 1 });
  lastActed.set(rule, clock.frame);
  return after;
}

/** What has been counted since this was last called. */
export function takeTallies() {
  const taken = [...tallies];
  tallies.clear();
  return taken;
}
