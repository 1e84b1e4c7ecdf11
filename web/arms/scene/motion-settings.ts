// How much motion and flashing the player wants.

import { settings } from "../saved.ts";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function wantsMotion(): boolean {
  return !reducedMotion.matches;
}

export function wantsShake(): boolean {
  return settings.peek().shake && wantsMotion();
}

export function wantsFlashes(): boolean {
  return settings.peek().flashes;
}
