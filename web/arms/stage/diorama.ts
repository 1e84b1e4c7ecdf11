// The workbench: the mat, and the oversized things around it.

import { Group, Vector3 } from "three";
import type { Model } from "../models/model.ts";
import type { SlotId } from "../models/slots.ts";
import { Crowd, type Pose } from "../scene/crowd.ts";
import { cuttingMat } from "./mat.ts";

/** Each prop's longest side is 1 until it is scaled here. */
const PROPS: Record<SlotId, Pose[]> = {
  "prop:lamp": [{ x: -31, y: 0, z: -16, yaw: 1.2, scale: 20 }],
  "prop:train": [{ x: 4, y: 0, z: -29, yaw: 1.5, scale: 16 }],
  "prop:spools": [{ x: -14, y: 0, z: -30, yaw: 0, scale: 8 }],
  "prop:boxes": [{ x: 32, y: 0, z: -16, yaw: -0.5, scale: 11 }],
  "prop:tool-roll": [{ x: 32, y: 0, z: 8, yaw: -1.4, scale: 14 }],
  "prop:tray": [{ x: -32, y: 0, z: 10, yaw: 1.4, scale: 12 }],
};

/** Where the menus stand their turntable, with props behind it. */
export const SHOWCASE = new Vector3(-15, 0, -19);

export class Diorama extends Group {
  readonly slots = Object.keys(PROPS) as SlotId[];
  readonly #props: [Crowd, Pose[]][];

  /** The hero stays within `limit` of the centre. Fonts must have loaded. */
  constructor(limit: number, wear: (slot: SlotId) => Model) {
    super();
    this.#props = this.slots.map((slot) => [new Crowd(() => wear(slot)), PROPS[slot] ?? []]);
    this.add(cuttingMat(limit + 1.5), ...this.#props.map(([crowd]) => crowd));
  }

  /** Call each frame: the models may have been swapped. */
  update(): void {
    for (const [crowd, poses] of this.#props) {
      crowd.begin(poses.length);
      for (const pose of poses) crowd.place(pose);
      crowd.end();
    }
  }
}
