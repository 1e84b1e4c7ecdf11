// Draws any number of copies of a model, each in its own pose, at one draw call for each part.

import {
  DynamicDrawUsage,
  Euler,
  Group,
  InstancedBufferAttribute,
  InstancedMesh,
  Matrix4,
  Quaternion,
  Vector3,
} from "three";
import { COARSEST, geometryAt, levelAt } from "./detail.ts";
import { EMPTY_MODEL, type Joint, type Model } from "./model.ts";

export interface Pose {
  x: number;
  y: number;
  z: number;
  /** Radians about Y. At 0 the model faces +Z. */
  yaw: number;
  /** Radians forwards. */
  lean?: number;
  /** Radians sideways. */
  roll?: number;
  scale?: number;
  /** Above 1 it is taller and thinner, and below 1 squashed. */
  stretch?: number;
  /** From 0 to 1: how bright a hit has made it. */
  flash?: number;
  /** The angle of its walk, which also winds its key. */
  phase?: number;
  /** From 0 to 1: how far its limbs swing. */
  stride?: number;
  /** From 0 to 1: how high its arms are raised. */
  cheer?: number;
}

/** The parts that move together, and so share their matrices. */
interface Limb {
  joint?: Joint;
  unpivot: Matrix4;
  matrices: InstancedBufferAttribute;
}

const place = new Vector3();
const size = new Vector3();
const angles = new Euler(0, 0, 0, "YXZ");
const turn = new Quaternion();
const body = new Matrix4();
const moved = new Matrix4();
const quarter = new Matrix4();

export class Crowd extends Group {
  #model = EMPTY_MODEL;
  #meshes: InstancedMesh[] = [];
  #limbs: Limb[] = [];
  #tints = buffer(0, 3);
  #count = 0;
  #largest = 0;
  #capacity = 0;
  #hasRendered = false;

  /** `getModel` is called each frame, so a swapped set or an import shows at once. */
  constructor(
    private readonly getModel: () => Model,
    private readonly shadowed = true,
  ) {
    super();
  }

  get model(): Model {
    return this.#model;
  }

  /** Starts a frame in which at most `maxCopies` copies are placed. */
  begin(maxCopies: number): void {
    const model = this.getModel();
    if (model.parts !== this.#model.parts || maxCopies > this.#capacity) {
      this.#build(model, Math.max(maxCopies * 2, this.#capacity, 1));
    }
    this.#model = model;
    this.#count = this.#largest = 0;
  }

  place(pose: Pose): void {
    const { scale = 1, stretch = 1, flash = 0 } = pose;
    this.#largest = Math.max(this.#largest, scale);
    const girth = scale / Math.sqrt(stretch);
    turn.setFromEuler(angles.set(pose.lean ?? 0, pose.yaw, pose.roll ?? 0));
    body.compose(place.set(pose.x, pose.y, pose.z), turn, size.set(girth, scale * stretch, girth));
    if (this.#model.turns) body.multiply(quarter.makeRotationY((this.#model.turns * Math.PI) / 2));

    for (const { joint, unpivot, matrices } of this.#limbs) {
      const matrix = joint
        ? bend(joint, pose).premultiply(joint.pivot).multiply(unpivot).premultiply(body)
        : body;
      matrix.toArray(matrices.array, this.#count * 16);
    }
    const glare = 1 + flash * 3.5;
    this.#tints.setXYZ(this.#count++, glare, glare, glare);
  }

  end(): void {
    // The first frame draws one copy of no size, so that no shader waits for mid-battle to compile.
    const count = this.#hasRendered ? this.#count : Math.max(this.#count, 1);
    for (const mesh of this.#meshes) {
      mesh.count = count;
      mesh.visible = count > 0;
    }
    if (count === 0) return;
    upload(this.#tints, count);
    for (const { matrices } of this.#limbs) upload(matrices, count);
  }

  /**
   * Draws every copy in the detail that the largest needs, or `coarserBy` levels less. It gives the
   * triangles that they then have.
   */
  chooseDetail(pixelsPerUnit: number, coarserBy = 0): number {
    const level = Math.min(COARSEST, levelAt(pixelsPerUnit * this.#largest) + coarserBy);
    let corners = 0;
    for (const [at, mesh] of this.#meshes.entries()) {
      const part = this.#model.parts[at];
      if (part) mesh.geometry = geometryAt(part, level);
      corners += mesh.geometry.index?.count ?? 0;
    }
    return (corners / 3) * this.#count;
  }

  #build(model: Model, capacity: number): void {
    for (const mesh of this.#meshes) mesh.removeFromParent().dispose();
    this.#capacity = capacity;
    this.#hasRendered = false;
    this.#tints = buffer(capacity, 3);
    this.#limbs = [];
    this.#meshes = model.parts.map(({ geometry, material, joint }) => {
      let limb = this.#limbs.find((limb) => limb.joint === joint);
      if (!limb) {
        const unpivot = joint?.pivot.clone().invert() ?? new Matrix4();
        limb = { joint, unpivot, matrices: buffer(capacity, 16) };
        this.#limbs.push(limb);
      }
      const mesh = new InstancedMesh(geometry, material, 0);
      mesh.instanceMatrix = limb.matrices;
      mesh.instanceColor = this.#tints;
      mesh.frustumCulled = false;
      mesh.castShadow = this.shadowed && !material.transparent;
      mesh.receiveShadow = this.shadowed;
      mesh.onAfterRender = () => {
        this.#hasRendered = true;
      };
      this.add(mesh);
      return mesh;
    });
  }
}

/** Sends the GPU only the rows in use. */
function upload(rows: InstancedBufferAttribute, count: number): void {
  rows.clearUpdateRanges();
  rows.addUpdateRange(0, count * rows.itemSize);
  rows.needsUpdate = true;
}

function buffer(capacity: number, width: number): InstancedBufferAttribute {
  const values = new Float32Array(capacity * width);
  return new InstancedBufferAttribute(values, width).setUsage(DynamicDrawUsage);
}

/** A joint's motion in its own axes. */
function bend({ name }: Joint, { phase = 0, stride = 0, cheer = 0 }: Pose): Matrix4 {
  const swing = Math.sin(phase) * stride;
  switch (name) {
    case "key":
      return moved.makeRotationZ(phase * 0.45);
    case "jaw":
      return moved.makeRotationX((0.3 + 0.3 * Math.sin(phase)) * stride);
    case "spring":
      return moved.makeScale(1, 1 + (Math.abs(Math.sin(phase / 2)) - 0.3) * 0.6 * stride, 1);
    case "arm-left":
      return moved.makeRotationX(-0.7 * swing - 1.9 * cheer);
    case "arm-right":
      return moved.makeRotationX(0.7 * swing - 1.9 * cheer);
    case "foot-left":
      return moved.makeRotationX(0.8 * swing);
    case "foot-right":
      return moved.makeRotationX(-0.8 * swing);
    case "steam":
      return moved
        .makeRotationY(Math.sin(phase * 0.4) * 0.5)
        .setPosition(0, Math.sin(phase) * 0.04, 0);
  }
}
