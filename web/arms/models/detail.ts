// Levels of detail: coarser triangles over a model's own vertices, for when it is small on screen.

import { BufferAttribute, BufferGeometry } from "three";
import type { Model, Part } from "./model.ts";

/** How far each coarser level may stray from the model's surface, in the model's own units. */
const ERRORS = [0.002, 0.004, 0.008, 0.016, 0.032, 0.064, 0.128];
/** Each level is made from the one before, which has already strayed by half as much. */
const NEW_ERROR_SHARE = 0.85;
/** A level may be drawn while it strays by fewer pixels than this. */
const TOLERANCE_PIXELS = 0.8;
/** How far a change of colour from 0 to 1 counts as straying. */
const COLOUR_WEIGHT = 0.25;

export const COARSEST = ERRORS.length;

/** The coarsest level that looks like the whole model at this size. The whole model is level 0. */
export function levelAt(pixelsPerUnit: number): number {
  return ERRORS.filter((error) => error * pixelsPerUnit <= TOLERANCE_PIXELS).length;
}

export function geometryAt({ geometry, coarser }: Part, level: number): BufferGeometry {
  return coarser?.[level - 1] ?? geometry;
}

export async function withLevels(model: Model): Promise<Model> {
  const { MeshoptSimplifier: simplifier } = await import("meshoptimizer/simplifier");
  await simplifier.ready;
  const parts = model.parts.map((part): Part => {
    const { attributes, index } = part.geometry;
    const { position, color, uv } = attributes;
    if (!index || !position) return part;
    const painted = color ?? uv ?? position;
    const weights = Array<number>(painted.itemSize).fill(painted === position ? 0 : COLOUR_WEIGHT);
    let corners: Uint32Array = Uint32Array.from(index.array);
    const coarser = ERRORS.map((error) => {
      [corners] = simplifier.simplifyWithAttributes(
        corners,
        position.array as Float32Array,
        3,
        painted.array as Float32Array,
        painted.itemSize,
        weights,
        null,
        0,
        error * NEW_ERROR_SHARE,
        // Colours meet at seams, which would otherwise hold most of the triangles in place.
        ["ErrorAbsolute", "Prune", "Permissive"],
      );
      const geometry = new BufferGeometry().setIndex(new BufferAttribute(corners, 1));
      return Object.assign(geometry, { attributes });
    });
    return { ...part, coarser };
  });
  return { ...model, parts };
}
