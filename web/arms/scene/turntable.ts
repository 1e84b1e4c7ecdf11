// The menus' turntable: the hero, with its weapons once they are being chosen, or else the
// toy bench's exhibit. A quest's monster looms behind it.

import { Group, type Object3D } from "three";
import type { Outcome } from "../../generated/types/arena/Outcome.ts";
import { type Loadout, table } from "../engine.ts";
import { Crowd } from "../models/crowd.ts";
import type { ModelLibrary } from "../models/library.ts";
import { EMPTY_MODEL } from "../models/model.ts";
import type { SlotId } from "../models/slots.ts";
import { ContactShadows } from "../stage/contact-shadows.ts";
import { lookOf, wornToys } from "../toys/looks.ts";
import type { Framing } from "./camera.ts";
import { endingPose } from "./hero.ts";
import { wantsMotion } from "./motion-settings.ts";
import { TURNTABLE, TURNTABLE_HEIGHT } from "./procedural-models.ts";

export interface Display {
  loadout: Loadout;
  armed: boolean;
  outcome?: Outcome;
  monster?: SlotId;
}

/** Something that stands on the turntable in place of the loadout. */
export interface Exhibit extends Object3D {
  readonly framing: Framing;
  /** `time` stands still where motion is reduced. */
  update(seconds: number, time: number): void;
}

/** Where a monster's front is, and the most that it is tall, and long or wide. */
const MONSTER = { x: 1.45, z: -2.6, height: 4.4, length: 6.2 };

/** How squashed a toy is, this many seconds after a drop. The value swings, then settles at 0. */
export function wobbleAt(age: number): number {
  return wantsMotion() ? Math.exp(-age * 7) * Math.sin(age * 22) * 0.3 : 0;
}

/** A toy that drops onto the turntable whenever its model changes. */
class DroppingToy extends Crowd {
  #shown = this.model.parts;
  #age = 0;

  wobble(seconds: number): number {
    this.#age = this.#shown === this.model.parts ? this.#age + seconds : 0;
    this.#shown = this.model.parts;
    return wobbleAt(this.#age);
  }
}

export class Turntable extends Group {
  /** How far the player has turned it, in radians. */
  angle = 0;
  /** All that turns. */
  readonly plate = new Group();
  #exhibit: Exhibit | undefined;
  #monsterSlot: SlotId | undefined;
  readonly #monster: DroppingToy;
  readonly #base = new Crowd(() => TURNTABLE);
  readonly #shadow = new ContactShadows(1);
  readonly #hero: DroppingToy;
  readonly #weapons: DroppingToy[];
  #loadout: Loadout = table.default_loadout;
  #time = 0;

  constructor(models: ModelLibrary) {
    super();
    this.#hero = new DroppingToy(() => models.model(lookOf(`hero:${this.#loadout.hero}`)));
    this.#monster = new DroppingToy(() =>
      this.#monsterSlot ? models.model(this.#monsterSlot) : EMPTY_MODEL,
    );
    this.#weapons = (["returning", "shooter"] as const).map(
      (slot) => new DroppingToy(() => models.model(lookOf(`weapon:${this.#loadout[slot]}`))),
    );
    this.#shadow.count = 0;
    this.#shadow.lay(0, 0, 0, 1.7, 1.4);
    this.#shadow.position.y = TURNTABLE_HEIGHT + 0.01;
    this.plate.add(this.#shadow, this.#base, this.#hero, ...this.#weapons);
    this.add(this.plate, this.#monster);
  }

  get exhibit(): Exhibit | undefined {
    return this.#exhibit;
  }

  set exhibit(exhibit: Exhibit | undefined) {
    this.#exhibit?.removeFromParent();
    this.#exhibit = exhibit;
    if (exhibit) this.plate.add(exhibit);
    for (const toy of [this.#hero, ...this.#weapons]) toy.visible = !exhibit;
  }

  update({ loadout, armed, outcome, monster }: Display, seconds: number): void {
    [this.#loadout, this.#monsterSlot] = [loadout, monster];
    if (wantsMotion()) this.#time += seconds;
    const time = this.#time;
    this.plate.rotation.y = this.angle - 0.2 + Math.sin(time * 0.6) * 0.22;
    this.#exhibit?.update(seconds, time);

    const crowds = [this.#base, this.#hero, this.#monster, ...this.#weapons];
    for (const crowd of crowds) crowd.begin(1);
    this.#base.place({ x: 0, y: 0, z: 0, yaw: 0 });
    const { x, y, z } = this.#monster.model.size;
    const scale = Math.min(MONSTER.height / y, MONSTER.length / Math.max(x, z));
    this.#monster.place({
      x: MONSTER.x + z * scale * 0.15,
      y: 0,
      z: MONSTER.z - (z * scale) / 2,
      yaw: -0.35,
      scale,
      stretch: 1 + Math.sin(time * 1.7) * 0.02 - this.#monster.wobble(seconds),
      phase: time * 3,
      stride: 0.3,
    });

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
      // A blade lies flat in battle, so here it is tipped to show its face. A made one stands.
      const lean = wornToys.value.has(`weapon:${loadout.returning}`) ? 0 : 0.9;
      const tilt = index === 0 ? { x: -1.95, yaw: 0.35, lean } : { x: 1.95, yaw: -0.45 };
      if (armed) weapon.place({ y, z: 0.5, scale: 0.9, stretch, ...tilt });
    });
    for (const crowd of crowds) crowd.end();
  }
}
