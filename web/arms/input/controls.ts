// Folds the keyboard, touch and gamepad into the one input that a tick takes.

import { signal } from "@preact/signals";
import type { Fight } from "../engine.ts";

export type Device = "keys" | "touch" | "pad";
export type Action = "dash" | "nova";

/** The device last used, whose controls the hints show. */
export const device = signal<Device>(matchMedia("(pointer: coarse)").matches ? "touch" : "keys");

interface DeviceState {
  x: number;
  y: number;
  dash: boolean;
  nova: boolean;
}

const AT_REST: DeviceState = { x: 0, y: 0, dash: false, nova: false };

export class Controls {
  readonly #devices: Record<Device, DeviceState> = { keys: AT_REST, touch: AT_REST, pad: AT_REST };
  /** A press counts for one tick even if it is over before that tick. */
  readonly #tapped = new Set<Action>();
  #picks: number[] = [];

  get steering(): boolean {
    return Object.values(this.#devices).some(({ x, y }) => x !== 0 || y !== 0);
  }

  steer(from: Device, x: number, y: number): void {
    this.#devices[from] = { ...this.#devices[from], x, y };
  }

  hold(from: Device, action: Action, down: boolean): void {
    if (down && !this.#devices[from][action]) this.#tapped.add(action);
    this.#devices[from] = { ...this.#devices[from], [action]: down };
  }

  /** Takes card 1, 2 or 3. */
  pick(card: number): void {
    this.#picks.push(card);
  }

  /** Forgets presses that no tick has taken, such as those made in a menu. */
  forget(): void {
    this.#tapped.clear();
    this.#picks = [];
  }

  /** Plays one tick. */
  step(fight: Fight): void {
    const devices = Object.values(this.#devices);
    const axis = (name: "x" | "y"): number => devices.reduce((sum, state) => sum + state[name], 0);
    const asks = (action: Action): boolean =>
      this.#tapped.delete(action) || devices.some((state) => state[action]);
    fight.step(axis("x"), axis("y"), asks("dash"), asks("nova"), this.#picks.shift() ?? 0);
  }
}
