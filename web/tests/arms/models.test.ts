// The model sets and the player's imports: all of their loading that needs no image decoder.

import "./node.ts";
import { readFileSync } from "node:fs";
import { openDB } from "idb";
import { DoubleSide } from "three";
import { beforeEach, expect, test, vi } from "vitest";
import { ModelLibrary } from "../../arms/models/library.ts";
import { ModelSet } from "../../arms/models/sets.ts";
import { changeSettings } from "../../arms/saved.ts";
import { dismiss, problem, success } from "../../ui/notices.ts";
import { assemble, binaryOf, documentOf } from "../toys/glb.ts";
import { file, measure, plank, textured } from "./glb.ts";
import { fetched, PAGE, replaced } from "./node.ts";

const CAT = "hero:cat";

const database = await openDB("oddforge-arms", 1, {
  upgrade: (it) => it.createObjectStore("imports"),
});

beforeEach(async () => {
  await database.clear("imports");
  replaced.clear();
  changeSettings({ set: "sculpt" });
  dismiss();
});

/** The models as a new visit finds them, with the cat loaded. */
async function visit() {
  const models = new ModelLibrary();
  await Promise.all([models.load([CAT]), models.imports.restored]);
  return models;
}

function importAsCat(models, { name, buffer }) {
  return models.imports.add(CAT, new File([buffer], name));
}

test("a slot whose file is broken gets a placeholder of the slot's size", async () => {
  replaced.set("models/sculpt/hero-cat.glb", () => new Response("<html>"));
  const models = await visit();
  expect(problem.value).toContain("hero-cat.glb");
  expect(models.model(CAT).size.y).toBeCloseTo(2.3);
});

test("a model that faces +X is turned to face the front", async () => {
  const cat = readFileSync(new URL("models/simple/hero-cat.glb", PAGE));
  // A quarter turn about Y takes +Z to +X.
  const document = documentOf(cat);
  document.nodes[0].rotation = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
  const manifest = { name: "Mine", faces: { [CAT]: "+x" }, slots: { [CAT]: "cat.glb" } };
  replaced.set("mine/manifest.json", () => Response.json(manifest));
  replaced.set("mine/cat.glb", () => new Response(assemble(document, binaryOf(cat))));

  const vertices = async (folder) => {
    const { parts } = await new ModelSet(new URL(folder, PAGE)).load(CAT);
    return parts.flatMap(({ geometry }) => [...geometry.attributes.position.array]);
  };
  const [mine, ours] = [await vertices("mine/"), await vertices("models/simple/")];
  expect(mine).toHaveLength(ours.length);
  expect(Math.max(...mine.map((value, at) => Math.abs(value - ours[at])))).toBeLessThan(1e-4);
});

test("a flat import is seen from behind, and glass costs no second pass", async () => {
  const glass = (document) => {
    document.extensionsUsed = ["KHR_materials_transmission"];
    document.materials[0].extensions = { KHR_materials_transmission: { transmissionFactor: 1 } };
  };
  const models = await visit();
  await importAsCat(models, plank("pane.glb", glass));
  const [{ material }] = models.model(CAT).parts;
  expect([material.side, material.transmission, material.opacity]).toEqual([DoubleSide, 0, 0.4]);
});

test("an import and its quarter turns are kept from visit to visit, until it is reset", async () => {
  const first = await visit();
  await importAsCat(first, plank());
  for (let turn = 0; turn < 5; turn++) await first.imports.turn(CAT);
  const second = await visit();
  expect(measure(second.model(CAT))).toMatchObject({ triangles: 2, turns: 1 });

  await second.imports.reset(CAT);
  expect(measure((await visit()).model(CAT)).triangles).toBeGreaterThan(1000);
});

test("an import stored in version 1 opens whole", async () => {
  const bytes = new Uint8Array(plank().buffer).buffer;
  const stored = { version: 1, file: "plank.glb", bytes, turns: 3, light: false };
  await database.put("imports", stored, "weapon:banana");
  const model = (await visit()).model("weapon:banana");
  expect(measure(model)).toMatchObject({ triangles: 2, turns: 3 });
});

const edited = (name, fields) => plank(name, (document) => Object.assign(document, fields));

test.each([
  ["not a GLB file", file("notes.glb", Buffer.from("my hero"))],
  ["truncated", file("cut.glb", plank().buffer.subarray(0, 300))],
  ["larger than 15 MB", file("big.glb", Buffer.alloc(15 * 2 ** 20 + 1))],
  ["glTF 1.0", edited("old.glb", { asset: { version: "1.0" } })],
  ["extension ACME_glitter", edited("odd.glb", { extensionsRequired: ["ACME_glitter"] })],
  ["external texture (skin.png)", plank("skin.glb", textured("skin.png"))],
  ["external file (a.bin)", edited("bin.glb", { buffers: [{ uri: "a.bin", byteLength: 72 }] })],
  ["damaged", edited("dot.glb", { nodes: [{ mesh: 0, scale: [0, 0, 0] }] })],
])("a bad file is refused, makes no request and changes nothing: %s", async (reason, glb) => {
  const models = await visit();
  const [before, requests] = [models.model(CAT), fetched.length];
  await importAsCat(models, glb);
  expect(problem.value).toContain(`Could not import ${glb.name}.`);
  expect(problem.value).toContain(reason);
  expect(models.model(CAT) === before).toBe(true);
  expect(fetched).toHaveLength(requests);
});

test("a very heavy model may be made lighter, or kept whole", async () => {
  const models = await visit();
  const importWith = async (choice) => {
    const importing = importAsCat(
      models,
      plank("heavy.glb", () => {}, 300),
    );
    const offer = await vi.waitUntil(() => models.imports.offer.value, { timeout: 30_000 });
    expect(offer).toMatchObject({ file: "heavy.glb", triangles: 180_000 });
    offer.answer(choice);
    await importing;
    expect(success.value.text).toContain("Imported heavy.glb");
    return measure(models.model(CAT));
  };
  const lighter = await importWith("lighter");
  expect(lighter.high[0] - lighter.low[0]).toBeCloseTo(2.7);
  expect(lighter.triangles).toBeLessThanOrEqual(50_000);
  expect((await importWith("original")).triangles).toBe(180_000);
});
