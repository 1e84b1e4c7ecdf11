// The worlds that WorldForge's tests start from.

import { readFileSync } from "node:fs";

/** One of the engine's frozen fixtures. */
export function fixture(name: string): string {
  const url = new URL(`../../../crates/world/world/tests/fixtures/${name}`, import.meta.url);
  return readFileSync(url, "utf8");
}

/** A small world of WorldForge 1.2, at turn 3. */
export const OLD_WORLD = fixture("world-1.2.json");

export function oldWorldNamed(nome: string) {
  const world = JSON.parse(OLD_WORLD);
  return { ...world, metadata: { ...world.metadata, nome } };
}

export function backupOf(...worlds: object[]): string {
  return JSON.stringify({ format: "worldforge-library", version: 1, worlds });
}
