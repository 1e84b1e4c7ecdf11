// A model as the game draws it: centred, standing on y = 0, at its slot's size, and facing +Z.

import { type BufferGeometry, type Material, type Matrix4, Texture, Vector3 } from "three";

export const JOINTS = [
  "key",
  "jaw",
  "spring",
  "arm-left",
  "arm-right",
  "foot-left",
  "foot-right",
  "steam",
] as const;

export interface Joint {
  name: (typeof JOINTS)[number];
  /** From the joint's own axes to the model's. */
  pivot: Matrix4;
}

/** One draw call, however many copies are on screen. */
export interface Part {
  geometry: BufferGeometry;
  /** Its levels of detail, from the finest, which share the geometry's vertices. */
  coarser?: BufferGeometry[];
  material: Material;
  joint?: Joint;
}

export interface Model {
  parts: Part[];
  size: Vector3;
  /** Quarter turns about Y that make it face +Z. */
  turns: number;
}

/** What a slot holds until its file has arrived. */
export const EMPTY_MODEL: Model = { parts: [], size: new Vector3(1, 1, 1), turns: 0 };

export function triangles(model: Model): number {
  return model.parts.reduce((sum, { geometry }) => sum + (geometry.index?.count ?? 0) / 3, 0);
}

/** Frees the model's GPU memory. */
export function dispose(model: Model): void {
  for (const { geometry, coarser = [], material } of model.parts) {
    for (const level of [geometry, ...coarser]) level.dispose();
    material.dispose();
    for (const value of Object.values(material)) {
      if (value instanceof Texture) value.dispose();
    }
  }
}
