// What a mod does, shown where it acts and in the colour of the mechanic that did it.

import { signal } from "@preact/signals";
import { Color, type Vector3 } from "three";
import type { ModEffect, Status } from "../engine.ts";
import { tintOf } from "../mods.ts";
import type { EventEffects } from "./event-effects.ts";
import { wantsFlashes } from "./motion-settings.ts";
import type { Rings } from "./rings.ts";

const MAX_RIPPLES = 140;
const MAX_CALLOUTS = 3;
/** In seconds: how long a mechanic's name is shown, and the least time until it is shown again. */
const [CALLOUT_SECONDS, CALLOUT_INTERVAL] = [1.1, 3];
/** A rule may fire in every tick. What it does to the hero is shown once in this many seconds. */
const HERO_EFFECT_INTERVAL = 0.4;
const ON_HERO: ModEffect["kind"][] = [
  "shield",
  "block",
  "attract",
  "refresh",
  "heal",
  "other",
  "meter",
];

/** A ring that grows or shrinks, and may slide. */
interface Ripple {
  /** Without `at`, the ring follows the hero. */
  at?: [number, number];
  slide?: [number, number];
  radii: [number, number];
  life: number;
  width: number;
  filled?: boolean;
  color: Color;
  age: number;
}

/** A mechanic's name, shown where it fired. */
export interface Callout {
  mechanic: number;
  x: number;
  z: number;
  /** The share of its time on screen that has passed, from 0 to 1. */
  progress: number;
}

const colors = new Map<string, Color>();

export function mechanicColor(mechanic: number): Color {
  const tint = tintOf(mechanic);
  // Tone mapping pales a bright colour, so the scene's colour is darker than the HUD's.
  const color = colors.get(tint) ?? new Color(tint).offsetHSL(0, 0, -0.1).multiplyScalar(1.35);
  colors.set(tint, color);
  return color;
}

export class ModEffects {
  /** The mechanics whose names are on screen. */
  callouts: Callout[] = [];
  /** A mod's shield, with the seconds that it has left. */
  readonly shield = signal<{ mechanic: number; left: number } | undefined>(undefined);
  #ripples: Ripple[] = [];
  #time = 0;
  readonly #shownAt = new Map<string, number>();

  constructor(private readonly eventEffects: EventEffects) {}

  clear(): void {
    [this.callouts, this.#ripples, this.shield.value] = [[], [], undefined];
    this.#shownAt.clear();
  }

  show({ mechanic, kind, position: at, size }: ModEffect, hero: Vector3): void {
    const [[x, z], color] = [at, mechanicColor(mechanic)];
    if (kind === "shield") this.shield.value = { mechanic, left: size };
    if (ON_HERO.includes(kind) && !this.#isDue(`${mechanic} ${kind}`, HERO_EFFECT_INTERVAL)) return;
    if (
      kind !== "meter" &&
      this.callouts.length < MAX_CALLOUTS &&
      this.#isDue(`${mechanic}`, CALLOUT_INTERVAL)
    ) {
      this.callouts.push({ mechanic, x, z, progress: 0 });
    }
    const ripple = (shape: Omit<Ripple, "color" | "age">): void => {
      if (this.#ripples.length < MAX_RIPPLES) this.#ripples.push({ ...shape, color, age: 0 });
    };
    const burst = (count: number, speed: number, size = 0.15, puff = false): void =>
      this.eventEffects.confetti.burst({ x, z, colors: [color], count, speed, size, puff });

    switch (kind) {
      case "blast":
        ripple({ at, radii: [size * 0.25, size], life: 0.5, width: 0.35, filled: true });
        burst(Math.min(30, 4 + size * 3), 3 + size * 1.6);
        break;
      case "damage":
        ripple({ at, radii: [0.3, 1.2], life: 0.3, width: 0.25 });
        burst(3, 6);
        break;
      case "push": {
        const along = Math.max(-4, Math.min(4, size)) / (Math.hypot(x - hero.x, z - hero.z) || 1);
        const slide: [number, number] = [(x - hero.x) * along, (z - hero.z) * along];
        ripple({ at, slide, radii: [1, 0.6], life: 0.45, width: 0.2 });
        burst(1, 0.5, 0.45, true);
        break;
      }
      case "shield":
      case "block":
        ripple({ radii: [1.2, 2.8], life: 0.4, width: 0.4 });
        burst(10, 7);
        break;
      case "attract":
        ripple({ radii: [13, 0.8], life: 0.7, width: 0.3 });
        ripple({ radii: [8, 0.8], life: 0.55, width: 0.18 });
        break;
      case "refresh":
        ripple({ radii: [3.4, 1], life: 0.4, width: 0.35 });
        burst(8, 3);
        break;
      case "spawn":
        ripple({ at, radii: [0.3, 1.5], life: 0.55, width: 0.22, filled: true });
        burst(4, 3);
        break;
      case "warn":
        // The circle itself stays red, because it still hurts. The ring is brief, because rules may
        // move or remove the circle.
        ripple({ at, radii: [size + 1.5, size + 0.3], life: 0.4, width: 0.32 });
        break;
      case "remove":
        ripple({ at, radii: [1.4, 0.1], life: 0.35, width: 0.25 });
        burst(2, 1, 0.5, true);
        break;
      case "change_property":
        ripple({ at, radii: [1.1, 0.9], life: 0.3, width: 0.14 });
        break;
      case "heal":
        this.eventEffects.showHealing(size, x, z);
        ripple({ radii: size > 0 ? [2.6, 1] : [1, 2.6], life: 0.4, width: 0.2 });
        break;
      case "other":
        ripple({ radii: [1, 3.2], life: 0.45, width: 0.28 });
        break;
      case "meter":
        burst(2, 2.5, 0.12);
        break;
    }
  }

  update(status: Status, hero: Vector3, seconds: number, floor: Rings, above: Rings): void {
    this.#time += seconds;
    for (const callout of this.callouts) callout.progress += seconds / CALLOUT_SECONDS;
    this.callouts = this.callouts.filter(({ progress }) => progress < 1);
    this.#ripples = this.#ripples.filter(({ age, life }) => age + seconds < life);
    for (const ripple of this.#ripples) {
      ripple.age += seconds;
      const { at = [hero.x, hero.z], slide = [0, 0], radii, color, width } = ripple;
      const left = 1 - ripple.age / ripple.life;
      const done = 1 - left ** 3;
      const [x, z] = [at[0] + slide[0] * done, at[1] + slide[1] * done];
      const radius = radii[0] + (radii[1] - radii[0]) * done;
      above.lay({ x, z, radius, color, opacity: Math.min(1, left * 2.5) * 0.9, width });
      if (ripple.filled && wantsFlashes()) floor.lay({ x, z, radius, color, opacity: 0.35 * left });
    }
    if (!status.summary) this.#drawStates(status, hero, seconds, floor, above);
  }

  /** Draws the shield and the multipliers. `Battlefield` draws `pace`, under each enemy. */
  #drawStates(
    status: Status,
    { x, z }: Vector3,
    seconds: number,
    floor: Rings,
    above: Rings,
  ): void {
    const shield = this.shield.peek();
    if (shield) {
      const [color, left] = [mechanicColor(shield.mechanic), shield.left - seconds];
      above.lay({ x, z: z - 0.9, radius: 1.9, color, opacity: 0.2 });
      above.lay({ x, z: z - 0.9, radius: 1.9, color, opacity: 0.95, width: 0.16 });
      if (seconds > 0) this.shield.value = left > 0 ? { ...shield, left } : undefined;
    }
    for (const { name, factor, mechanic } of status.modded?.multipliers ?? []) {
      const color = mechanicColor(mechanic);
      if (name === "magnet") {
        floor.lay({ x, z, radius: status.magnet, color, opacity: 0.7, width: 0.12 });
      } else if (name === "speed") {
        floor.lay({ x, z, radius: 1.7, color, opacity: 0.9, width: 0.2 });
        if (seconds > 0 && factor > 1 && this.#isDue("trail", 0.04)) {
          const puff = { y: 0.3, count: 1, speed: 0.4, size: 0.5, puff: true };
          this.eventEffects.confetti.burst({ x, z, colors: [color], ...puff });
        }
      } else if (name !== "pace") {
        // Beads circle the hero: large for power, quick for haste, and backwards for a loss.
        const [reach, bead, rate] = name === "power" ? [2.1, 0.3, 2] : [2.6, 0.17, 6];
        for (let index = 0; index < 6; index++) {
          const angle = this.#time * rate * Math.sign(factor - 1) + (index * Math.PI) / 3;
          const spot = { x: x + Math.cos(angle) * reach, z: z + Math.sin(angle) * reach };
          above.lay({ ...spot, radius: bead, color, opacity: 0.9 });
        }
      }
    }
  }

  #isDue(what: string, interval: number): boolean {
    if (this.#time - (this.#shownAt.get(what) ?? -Infinity) < interval) return false;
    this.#shownAt.set(what, this.#time);
    return true;
  }
}
