// Makes a copy of a very heavy model with fewer triangles.

import { type Model, triangles } from "./model.ts";

/** A weapon is drawn up to seven times, so one with more triangles costs more than the horde. */
export const HEAVY_TRIANGLES = 150_000;

const TARGET_TRIANGLES = 50_000;

export async function simplify(model: Model): Promise<Model> {
  const { SimplifyModifier } = await import("three/addons/modifiers/SimplifyModifier.js");
  const surplus = 1 - TARGET_TRIANGLES / triangles(model);
  const parts = [];
  for (const part of model.parts) {
    const vertices = part.geometry.getAttribute("position").count;
    const geometry = await new SimplifyModifier().modify(part.geometry, vertices * surplus);
    parts.push({ ...part, geometry });
  }
  return { ...model, parts };
}
