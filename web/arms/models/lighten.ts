// A copy of a very heavy model with fewer triangles.

import { type Model, triangles } from "./model.ts";

/** A weapon is drawn up to seven times, so more than this outweighs the whole horde. */
export const HEAVY = 150_000;

const LIGHT = 50_000;

export async function lighten(model: Model): Promise<Model> {
  const { SimplifyModifier } = await import("three/addons/modifiers/SimplifyModifier.js");
  const surplus = 1 - LIGHT / triangles(model);
  const parts = [];
  for (const part of model.parts) {
    const vertices = part.geometry.getAttribute("position").count;
    const geometry = await new SimplifyModifier().modify(part.geometry, vertices * surplus);
    parts.push({ ...part, geometry });
  }
  return { ...model, parts };
}
