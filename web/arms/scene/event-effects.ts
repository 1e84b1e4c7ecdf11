// What the battle's events look like: bursts, numbers, shock waves and shake.

import { Color, type Vector3 } from "three";
import { type Event, table } from "../engine.ts";
import { settings } from "../saved.ts";
import type { Camera } from "./camera.ts";
import { Confetti } from "./confetti.ts";
import { DamageNumbers } from "./damage-numbers.ts";
import { wantsFlashes } from "./motion-settings.ts";
import { shotOf } from "./procedural-models.ts";
import type { Rings } from "./rings.ts";

export const COLORS = {
  shadow: new Color(0, 0, 0.01),
  cream: new Color(1.3, 1.2, 1),
  gold: new Color(2.4, 1.3, 0.15),
  red: new Color(1, 0.004, 0.008),
  cyan: new Color(0.25, 1.7, 2.3),
  mint: new Color(0.2, 1.6, 0.7),
};

const PARTY = [COLORS.gold, COLORS.cream, COLORS.cyan, new Color(1.6, 0.25, 0.15), COLORS.mint];

const SHARDS: Partial<Record<string, Color[]>> = {
  "red-chomper": [new Color("#f0302a"), new Color("#f0302a"), COLORS.cream],
  "spring-rabbit": [new Color("#ffd21f"), new Color("#ffd21f"), COLORS.cream],
  "crown-bear": [new Color("#b06a35"), new Color("#3f9ad6"), COLORS.gold],
};

interface Wave {
  x: number;
  z: number;
  radius: number;
  color: Color;
  life: number;
  age: number;
}

export class EventEffects {
  readonly confetti = new Confetti();
  readonly numbers = new DamageNumbers();
  #waves: Wave[] = [];

  constructor(private readonly camera: Camera) {}

  show(event: Event, hero: Vector3): void {
    const [x, z] = "position" in event ? event.position : [hero.x, hero.z];
    const wave = (radius: number, color: Color, life: number): void => {
      this.#waves.push({ x, z, radius, color, life, age: 0 });
    };
    const burst = (colors: Color[], count: number, speed: number, size?: number): void =>
      this.confetti.burst({ x, z, colors, count, speed, size });

    switch (event.type) {
      case "hit":
        if (settings.peek().numbers) {
          this.numbers.show(event.damage, x, z, event.critical ? "critical" : "hit");
        }
        if (event.critical) burst([COLORS.gold], 4, 7, 0.09);
        break;
      case "kill":
        burst(SHARDS[event.kind] ?? PARTY, 6, 6);
        this.confetti.burst({
          x,
          z,
          colors: [COLORS.cream],
          count: 1,
          speed: 2,
          size: 0.45,
          puff: true,
        });
        this.camera.shake(0.2);
        break;
      case "hurt":
        if (settings.peek().numbers) this.numbers.show(event.damage, x, z, "hurt");
        burst([COLORS.red, COLORS.cream], 12, 8);
        this.camera.shake(0.75);
        break;
      case "dash":
        wave(table.dash.radius, COLORS.cream, 0.25);
        break;
      case "nova":
        wave(event.radius, COLORS.cyan, 0.45);
        wave(event.radius * 0.8, COLORS.cream, 0.7);
        burst([COLORS.cyan, COLORS.cream], 70, 22, 0.18);
        this.camera.shake(1);
        break;
      case "splash":
        wave(event.radius, shotOf(event.weapon).color, 0.22);
        break;
      case "level_up":
        wave(3.5, COLORS.cyan, 0.6);
        break;
      case "upgrade_picked":
        wave(3, COLORS.mint, 0.5);
        burst(PARTY, 24, 7);
        break;
      case "frenzy":
        wave(6, COLORS.gold, 0.5);
        break;
      case "warning_exploded":
        wave(event.radius, COLORS.red, 0.4);
        burst([COLORS.red, COLORS.gold], 40, 11, 0.17);
        this.camera.shake(0.6);
        break;
      case "boss_arrived":
        wave(7, COLORS.cream, 0.7);
        this.camera.shake(1);
        break;
      case "boss_stunned":
      case "claimed":
        wave(5, COLORS.gold, 0.6);
        burst([COLORS.gold, COLORS.cream], 50, 10, 0.17);
        break;
      case "end":
        burst(event.outcome === "won" ? PARTY : [COLORS.red, COLORS.cream], 140, 13, 0.16);
        break;
      default:
    }
  }

  /** Shows the HP that a mod gave, or took if `hp` is negative. */
  showHealing(hp: number, x: number, z: number): void {
    if (settings.peek().numbers && Math.abs(hp) >= 0.5) {
      this.numbers.show(Math.abs(hp), x, z, hp > 0 ? "heal" : "hurt");
    }
  }

  update(seconds: number, hero: Vector3, floor: Rings): void {
    this.confetti.update(seconds);
    this.numbers.update(seconds, hero);
    this.#waves = this.#waves.filter(({ age, life }) => age + seconds < life);
    for (const wave of this.#waves) {
      wave.age += seconds;
      const { x, z, color } = wave;
      const left = 1 - wave.age / wave.life;
      const radius = wave.radius * (1 - 0.85 * left ** 3);
      floor.lay({ x, z, radius, color, opacity: left * 0.8, width: 0.06 + radius * 0.1 * left });
      if (wantsFlashes()) floor.lay({ x, z, radius, color, opacity: 0.2 * left ** 2, blur: 0.3 });
    }
  }
}
