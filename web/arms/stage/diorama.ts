// The workbench: the mat in its frame, and the oversized things around it.

import { Box3, type Camera, Frustum, Group, Matrix4, SpotLight, Vector3 } from "three";
import type { Land } from "../../generated/types/arena/Land.ts";
import { Crowd } from "../models/crowd.ts";
import { EMPTY_MODEL, type Model } from "../models/model.ts";
import type { SlotId } from "../models/slots.ts";
import { ContactShadows } from "./contact-shadows.ts";
import { sceneryOf, sceneryPoses } from "./lands.ts";
import { CuttingMat } from "./mat.ts";
import { TOOL_POT, TOOL_POT_AT } from "./tool-pot.ts";

/** Where a prop stands, the way that it faces, and the length of its longest side. */
type Placing = [x: number, z: number, yaw: number, size: number];

/** The camera looks north, so only low things lie to the south, where tall ones would hide play. */
const PROPS: Record<SlotId, Placing[]> = {
  "prop:lamp": [[-32.8, -12.5, 0.95, 14]],
  "prop:train": [
    [-4.5, -29.8, -0.06, 16],
    [30.6, 19, -1.45, 14],
  ],
  "prop:spools": [
    [-19.5, -31.6, 0.15, 9.5],
    [30, -29.5, -0.5, 9],
    [-31.5, 21, 0.9, 8],
  ],
  "prop:boxes": [
    [14, -31.5, -0.08, 14],
    [-33, -30.5, 0.55, 13],
    [33, 3, -1.1, 12],
  ],
  "prop:tool-roll": [
    [32.5, -14, -1.45, 15],
    [-12, 32, 0.06, 15],
  ],
  "prop:tray": [
    [-31.8, 3, 1.45, 12],
    [10, 31.5, -0.08, 12],
  ],
};

/** From the hero's limit to the edge of the mat, and to the outside of its frame. */
const [MARGIN, FRAMED] = [1.7, 3.65];
const BENCH_WIDTH = 140;
/** The bench's top, under a mat whose face is at 0. */
const BENCH_TOP = -0.1;

/** Where the menus stand their turntable, with props behind it. */
export const TURNTABLE_POSITION = new Vector3(-13, 0, -14);

const view = new Frustum();
const projection = new Matrix4();
const extent = new Box3();
const turn = new Matrix4();

export class Diorama extends Group {
  readonly slots: SlotId[];
  readonly #bench: Crowd;
  readonly #frame: Crowd;
  readonly #mat: CuttingMat;
  #land: Land | undefined;
  readonly #scenery = new Crowd(() => (this.#land ? sceneryOf(this.#land) : EMPTY_MODEL));
  readonly #props: [Crowd, Placing[]][];
  readonly #shadows = new ContactShadows(Object.values(PROPS).flat().length + 1);

  /** The hero stays within `limit` of the centre. Fonts must have loaded. */
  constructor(
    private readonly limit: number,
    modelOf: (slot: SlotId) => Model,
  ) {
    super();
    const props = Object.keys(PROPS) as SlotId[];
    this.slots = ["prop:bench", "prop:mat-frame", ...props];
    this.#bench = new Crowd(() => modelOf("prop:bench"));
    this.#frame = new Crowd(() => modelOf("prop:mat-frame"));
    // The key light stands for the lamp, which therefore casts no shadow in it.
    this.#props = props.map((slot) => [
      new Crowd(() => modelOf(slot), slot !== "prop:lamp"),
      PROPS[slot] ?? [],
    ]);
    // Its long shadows are printed on the mat.
    this.#props.push([new Crowd(() => TOOL_POT, false), [[...TOOL_POT_AT, 0, 1]]]);
    // Drawn last, the bench is shaded only where the mat does not cover it.
    this.#bench.renderOrder = 1;
    this.#shadows.position.y = BENCH_TOP + 0.04;

    // The lamp's own pool of light, from just outside its shade.
    const bulb = new SpotLight("#ffbe78", 520, 60, 1.1, 1);
    bulb.position.set(-27, 10.5, -9.5);
    bulb.target.position.set(-21, 0, -6);
    this.add(bulb, bulb.target);
    this.#mat = new CuttingMat(limit, limit + MARGIN);
    this.add(this.#mat, this.#scenery, this.#bench, this.#frame, this.#shadows);
    this.add(...this.#props.map(([crowd]) => crowd));
  }

  /** Dresses the mat and its edges as a quest's land, or else as they usually are. */
  dress(land: Land | undefined): void {
    this.#land = land;
    this.#mat.dress(land);
    const poses = sceneryPoses(this.limit);
    this.#scenery.begin(poses.length);
    for (const pose of poses) this.#scenery.place(pose);
    this.#scenery.end();
  }

  /** Call each frame: the models may have been swapped. Props that `camera` misses are left out. */
  update(camera: Camera, pixelsPerUnit: number): void {
    camera.updateMatrixWorld();
    projection.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    view.setFromProjectionMatrix(projection);

    spread(this.#bench, BENCH_WIDTH, (height) => BENCH_TOP - height);
    spread(this.#frame, (this.limit + FRAMED) * 2, () => BENCH_TOP);
    this.#shadows.count = 0;
    for (const [crowd, placings] of this.#props) {
      crowd.begin(placings.length);
      for (const [x, z, yaw, scale] of placings) {
        const { size } = crowd.model;
        extent.min.set(-size.x / 2, 0, -size.z / 2).multiplyScalar(scale);
        extent.max.set(size.x / 2, size.y, size.z / 2).multiplyScalar(scale);
        extent.applyMatrix4(turn.makeRotationY(yaw).setPosition(x, 0, z));
        // Its shadow falls to the east and a little north, and may be in view when it is not.
        extent.max.x += extent.max.y * 0.8;
        extent.min.z -= extent.max.y * 0.4;
        if (crowd.model.parts.length === 0 || !view.intersectsBox(extent)) continue;

        crowd.place({ x, y: BENCH_TOP, z, yaw, scale });
        this.#shadows.lay(x, z, yaw, size.x * scale, size.z * scale);
      }
      crowd.end();
      crowd.chooseDetail(pixelsPerUnit);
    }
  }
}

/** Centres a model under the mat at this width, whatever its height. */
function spread(crowd: Crowd, width: number, base: (height: number) => number): void {
  crowd.begin(1);
  const { x, y, z } = crowd.model.size;
  const scale = width / Math.max(x, z);
  crowd.place({ x: 0, y: base(y * scale), z: 0, yaw: 0, scale });
  crowd.end();
}
