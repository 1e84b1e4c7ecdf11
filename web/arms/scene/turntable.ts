// The menus' turntable: the hero, with its weapons once they are being chosen.

import { Group } from "three";
import type { Outcome } from "../../generated/types/arena/Outcome.ts";
import { type Loadout, table } from "../engine.ts";
import { Crowd } from "../models/crowd.ts";
import type { ModelLibrary } from "../models/library.ts";
import { ContactShadows } from "../stage/contact-shadows.ts";
import { endingPose } from "./hero.ts";
import { wantsMotion } from "./motion-settings.ts";
import { TURNTABLE, TURNTABLE_HEIGHT } from "./procedural-models.ts";

export interface Display {
  loadout: Loadout;
  armed: boolean;
  outcome?: Outcome;
}

/** A toy that drops onto the turntable whenever its model changes. */
class DroppingToy extends Crowd {
  #shown = this.model.parts;
  #age = 0;

  /** How squashed the toy is. The value swings after a drop, then settles at 0. */
  wobble(seconds: number): number {
    this.#age = this.#shown === this.model.parts ? this.#age + seconds : 0;
    this.#shown = this.model.parts;
    return wantsMotion() ? Math.exp(-this.#age * 7) * Math.sin(this.#age * 22) * 0.3 : 0;
  }
}

export class Turntable extends Group {
  /** How far the player has turned it, in radians. */
  angle = 0;
  readonly #base = new Crowd(() => TURNTABLE);
  readonly #shadow = new ContactShadows(1);
  readonly #hero: DroppingToy;
  readonly #weapons: DroppingToy[];
  #loadout: Loadout = table.default_loadout;
  #time = 0;

  constructor(models: ModelLibrary) {
    super();
    this.#hero = new DroppingToy(() => models.model(`hero:${this.#loadout.hero}`));
    this.#weapons = (["returning", "shooter"] as const).map(
      (slot) => new DroppingToy(() => models.model(`weapon:${this.#loadout[slot]}`)),
    );
    this.#shadow.count = 0;
    this.#shadow.lay(0, 0, 0, 1.7, 1.4);
    this.#shadow.position.y = TURNTABLE_HEIGHT + 0.01;
    this.add(this.#shadow, this.#base, this.#hero, ...this.#weapons);
  }

  update({ loadout, armed, outcome }: Display, seconds: number): void {
    this.#loadout = loadout;
    if (wantsMotion()) this.#time += seconds;
    const time = this.#time;
    this.rotation.y = this.angle - 0.2 + Math.sin(time * 0.6) * 0.22;

    for (const crowd of [this.#base, this.#hero, ...this.#weapons]) crowd.begin(1);
    this.#base.place({ x: 0, y: 0, z: 0, yaw: 0 });

    const stretch = 1 + Math.sin(time * 2.4) * 0.012 - this.#hero.wobble(seconds);
    const idle = {
      x: 0,
      y: 0,
      z: 0,
      yaw: 0,
      scale: 1.15,
      stretch,
      phase: time * 2.4,
      stride: 0.08,
    };
    const pose = { ...idle, ...(outcome ? endingPose(outcome === "won", time + 2) : {}) };
    this.#hero.place({ ...pose, y: pose.y + TURNTABLE_HEIGHT });

    this.#weapons.forEach((weapon, index) => {
      const stretch = 1 - weapon.wobble(seconds);
      const y = 1.55 - weapon.model.size.y * 0.45 + Math.sin(time * 1.8 + index * 2) * 0.08;
      // A blade lies flat in battle, so here it is tipped to show its face.
      const tilt = index === 0 ? { x: -1.95, yaw: 0.35, lean: 0.9 } : { x: 1.95, yaw: -0.45 };
      if (armed) weapon.place({ y, z: 0.5, scale: 0.9, stretch, ...tilt });
    });
    for (const crowd of [this.#base, this.#hero, ...this.#weapons]) crowd.end();
  }
}
