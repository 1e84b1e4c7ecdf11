// The 66 models of the built site, against the Khronos validator and the budgets.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import validator from "gltf-validator";
import { expect, test } from "vitest";
import { documentOf, unpack } from "./glb.ts";

const sets = {};

for (const set of ["sculpt", "simple"]) {
  const read = (file) => readFileSync(join("generated/site/arms/models", set, file));
  sets[set] = Object.entries(JSON.parse(read("manifest.json")).slots).map(([slot, file]) => {
    const bytes = read(file);
    const { meshes, accessors } = documentOf(bytes);
    const primitives = meshes.flatMap((mesh) => mesh.primitives);
    const triangles = sum(primitives.map(({ indices }) => accessors[indices].count / 3));
    return { slot, bytes, triangles, calls: primitives.length };
  });
}

function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

async function faultsIn(bytes) {
  const { issues } = await validator.validateBytes(new Uint8Array(bytes));
  const [ERROR, WARNING] = [0, 1];
  return issues.messages.filter(({ severity }) => [ERROR, WARNING].includes(severity));
}

test("all 66 files pass the Khronos validator, as written and unpacked", async () => {
  const models = Object.values(sets).flat();
  expect(models).toHaveLength(66);
  for (const { slot, bytes } of models) {
    expect(await faultsIn(bytes), slot).toEqual([]);
    expect(await faultsIn(await unpack(bytes)), slot).toEqual([]);
  }
});

test("the validator does read the unpacked vertices", async () => {
  const plain = await unpack(sets.simple[0].bytes);
  plain.writeFloatLE(99, 28 + plain.readUInt32LE(12));
  const codes = (await faultsIn(plain)).map(({ code }) => code);
  expect(codes).toContain("ACCESSOR_ELEMENT_OUT_OF_MAX_BOUND");
});

test("the detailed set is at most 5 MB, and the simple set a third of its size", () => {
  const size = (set) => sum(set.map(({ bytes }) => bytes.length));
  expect(size(sets.sculpt)).toBeLessThanOrEqual(5_000_000);
  expect(size(sets.simple)).toBeLessThanOrEqual(size(sets.sculpt) / 3);
});

test("a full battle's toys stay within 600,000 triangles, and each within its draw calls", () => {
  const mostCalls = { hero: 8, weapon: 3, enemy: 6, prop: 5 };
  for (const set of Object.values(sets)) {
    const of = (start) => set.filter(({ slot }) => slot.startsWith(start));
    const heaviest = (...starts) =>
      Math.max(...starts.flatMap(of).map(({ triangles }) => triangles));
    // Bears outlive the rest, so half of 180 are. Seven weapons orbit, three fly and one shoots.
    const crowd = 90 * heaviest("enemy:crown") + 90 * heaviest("enemy:red", "enemy:spring");
    const scenery = heaviest("prop:bench") + heaviest("prop:mat-frame");
    const battle = crowd + heaviest("hero") + 11 * heaviest("weapon") + scenery;
    expect(battle).toBeLessThanOrEqual(600_000);
    for (const { slot, calls } of set) {
      expect(calls, slot).toBeLessThanOrEqual(mostCalls[slot.split(":")[0]]);
    }
  }
});
