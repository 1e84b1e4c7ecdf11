// The hero in battle, and the shooter that floats at its shoulder.

import { Group, MathUtils, Vector3 } from "three";
import { type Event, eachRow, type Fight, type Loadout, type Status } from "../engine.ts";
import { Crowd, type Pose } from "../models/crowd.ts";
import type { ModelLibrary } from "../models/library.ts";
import { lookOf } from "../toys/looks.ts";
import type { Confetti } from "./confetti.ts";
import { COLORS } from "./event-effects.ts";
import { wantsFlashes } from "./motion-settings.ts";
import type { Rings } from "./rings.ts";

export class HeroView extends Group {
  readonly matPosition = new Vector3();
  readonly #body: Crowd;
  readonly #gun: Crowd;
  #yaw = 0;
  #aim = { now: 0, wanted: 0 };
  #stride = 0;
  #phase = 0;
  #dash = 0;
  #safe = false;
  #since = { hurt: Infinity, shot: Infinity, end: 0, puff: 0 };

  constructor(models: ModelLibrary, loadout: () => Loadout) {
    super();
    this.#body = new Crowd(() => models.model(lookOf(`hero:${loadout().hero}`)));
    this.#gun = new Crowd(() => models.model(lookOf(`weapon:${loadout().shooter}`)));
    this.add(this.#body, this.#gun);
  }

  reset(): void {
    this.#yaw = 0;
    this.#since = { hurt: Infinity, shot: Infinity, end: 0, puff: 0 };
  }

  react(event: Event): void {
    if (event.type === "hurt") this.#since.hurt = 0;
    if (event.type === "shot") {
      this.#since.shot = 0;
      this.#aim.wanted = Math.atan2(...event.direction);
    }
  }

  update(fight: Fight, status: Status, blend: number, seconds: number, dust: Confetti): void {
    const outcome = status.summary?.outcome;
    const since = this.#since;
    for (const timer of ["hurt", "shot", "puff"] as const) since[timer] += seconds;
    if (outcome) since.end += seconds;

    eachRow(fight.hero(blend), (x, z, facingX, facingZ, pace, dashing, safe) => {
      this.#safe = safe > 0;
      this.matPosition.set(x, 0, z);
      this.#yaw = easeAngle(this.#yaw, outcome ? 0 : Math.atan2(facingX, facingZ), 16, seconds);
      this.#stride = MathUtils.damp(this.#stride, outcome ? 0 : Math.min(pace, 1), 14, seconds);
      this.#dash = MathUtils.damp(this.#dash, outcome ? 0 : dashing, 24, seconds);
      if (!outcome && since.puff > (dashing ? 0.012 : 0.16) && pace > 0.5) {
        since.puff = 0;
        const [y, size] = dashing ? [0.9, 0.75] : [0.2, 0.22];
        const colors = [dashing ? COLORS.cyan : status.frenzy ? COLORS.gold : COLORS.cream];
        dust.burst({ x, y, z, colors, count: 1, speed: 0.6, size, puff: true });
      }
    });
    this.#phase += seconds * (3 + 13 * this.#stride);
    this.#aim.now = easeAngle(this.#aim.now, this.#aim.wanted, 22, seconds);

    this.#body.begin(1);
    this.#body.place({
      ...this.#walk(),
      ...(outcome ? endingPose(outcome === "won", since.end) : {}),
    });
    this.#body.end();
    this.#gun.begin(1);
    if (!outcome) this.#gun.place(this.#gunPose());
    this.#gun.end();
  }

  /**
   * Marks the floor under the hero with a pool of light and a ring, which thickens while nothing
   * can hurt the hero.
   */
  mark(status: Status, floor: Rings): void {
    const { x, z } = this.matPosition;
    floor.lay({ x, z, radius: 1.25, color: COLORS.shadow, opacity: 0.6, blur: 0.7 });
    const color = status.frenzy ? COLORS.gold : status.nova >= 1 ? COLORS.cyan : COLORS.cream;
    floor.lay({ x, z, radius: 2.6, color, opacity: status.frenzy ? 0.16 : 0.06, blur: 0.9 });
    floor.lay({ x, z, radius: 1.25, color, opacity: 0.95, width: this.#safe ? 0.3 : 0.1 });
  }

  #walk(): Pose {
    const sting = Math.exp(-this.#since.hurt * 5);
    const walk = walkingPose(this.#phase, this.#stride);
    return {
      ...walk,
      x: this.matPosition.x,
      z: this.matPosition.z,
      yaw: this.#yaw,
      lean: walk.lean + 0.75 * this.#dash,
      stretch: walk.stretch + 0.35 * this.#dash - 0.28 * sting,
      flash: wantsFlashes() ? sting * 0.7 : 0,
    };
  }

  #gunPose(): Pose {
    const kick = Math.exp(-this.#since.shot * 14);
    const yaw = this.#aim.now;
    const out = 1.25 - 0.35 * kick;
    return {
      x: this.matPosition.x + Math.sin(yaw) * out,
      y: 0.85 + Math.sin(this.#phase * 0.5) * 0.05,
      z: this.matPosition.z + Math.cos(yaw) * out,
      yaw,
      lean: -0.3 * kick,
      scale: 0.8,
      stretch: 1 + 0.15 * kick,
      phase: this.#phase,
    };
  }
}

export function walkingPose(phase: number, stride: number) {
  return {
    // Just clear of the mat, or an import with no height would flicker in it.
    y: 0.05 + Math.abs(Math.sin(phase)) * 0.14 * stride,
    lean: 0.12 * stride,
    roll: Math.sin(phase) * 0.1 * stride,
    stretch: 1 + 0.02 * Math.sin(phase),
    phase,
    stride,
  };
}

/** The winner jumps with raised arms. The loser falls over backwards. */
export function endingPose(won: boolean, seconds: number): Partial<Pose> {
  if (won) {
    const hop = Math.abs(Math.sin(seconds * 5));
    return { y: hop * 0.5, stretch: 0.9 + hop * 0.2, cheer: Math.min(1, seconds * 5), flash: 0 };
  }
  const fall = 1 - Math.exp(-seconds * 6);
  return { y: 0.45 * fall, lean: -1.15 * fall, roll: 0.25 * fall, cheer: 0.5 * fall, flash: 0 };
}

/** Eases an angle towards another, the short way round. */
function easeAngle(from: number, to: number, rate: number, seconds: number): number {
  const gap = Math.atan2(Math.sin(to - from), Math.cos(to - from));
  return MathUtils.damp(from, from + gap, rate, seconds);
}
