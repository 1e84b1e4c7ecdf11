// Import GLB.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DoubleSide } from "three";
import { expect, test } from "../workshop.ts";
import { battle, button, finish, meanColour, visit, worn } from "./arms.ts";
import { file, ONE_PIXEL, plank, textured } from "./glb.ts";

function bring(page, glb) {
  return page.getByLabel("Import GLB").setInputFiles(glb);
}

async function imported(page, glb) {
  await bring(page, glb);
  await expect(page.getByRole("status")).toContainText(`Imported ${glb.name} as`);
}

/** It stands on the mat, centred, and fills the hero's 2.3 by 2.7 units one way or the other. */
function expectFitted({ low, high }, name) {
  const [width, height, depth] = high.map((value, axis) => value - low[axis]);
  for (const zero of [low[1], low[0] + high[0], low[2] + high[2]])
    expect(zero, name).toBeCloseTo(0, 1);
  expect(Math.max(height / 2.3, width / 2.7, depth / 2.7), name).toBeCloseTo(1, 1);
}

test("an import changes the look of the chosen slot and nothing else", async ({
  page,
  workshop,
}) => {
  await battle(page);
  const [cat, banana] = [await worn(page, "hero:cat"), await worn(page, "weapon:banana")];
  await page.keyboard.press("Escape");
  await page.getByLabel("Model to replace").selectOption("Angry Toaster");
  await imported(page, plank("<img src=x>.glb"));
  expect((await worn(page, "weapon:toaster")).triangles).toBe(2);
  expect([await worn(page, "hero:cat"), await worn(page, "weapon:banana")]).toEqual([cat, banana]);

  await page.getByLabel("Model to replace").selectOption("Astro Cat");
  await imported(page, plank());
  expectFitted(await worn(page, "hero:cat"));
  await button(page, "Resume").click();
  const native = JSON.parse(workshop.run("arms", "sim", "--seed", "1", "--bot", "idle", "--json"));
  expect((await finish(page, "idle")).digest).toBe(native.digest);
});

test("a flat import is seen from behind, and glass costs no second pass", async ({ page }) => {
  await visit(page, "seed=1");
  const glass = (document) => {
    document.extensionsUsed = ["KHR_materials_transmission"];
    document.materials[0].extensions = { KHR_materials_transmission: { transmissionFactor: 1 } };
  };
  await imported(page, plank("pane.glb", glass));
  const material = await page.evaluate(() => {
    const [{ material }] = probe.game.theatre.wardrobe.model("hero:cat").parts;
    return [material.side, material.transmission, material.opacity];
  });
  expect(material).toEqual([DoubleSide, 0, 0.4]);
});

test("an import survives a reload, turns in quarters, and can be reset", async ({ page }) => {
  const reload = async () => {
    await visit(page, "seed=1");
    await page.evaluate(
      "Promise.all([probe.furnished, probe.game.theatre.wardrobe.imports.restored])",
    );
  };
  await reload();
  await imported(page, plank());
  for (let turn = 0; turn < 5; turn++) await button(page, "Turn 90°").click();
  await reload();
  expect(await worn(page, "hero:cat")).toMatchObject({ triangles: 2, turns: 1 });

  await button(page, "Reset").click();
  await expect(page.getByRole("status")).toHaveText("Astro Cat has its own look back.");
  await reload();
  expect((await worn(page, "hero:cat")).triangles).toBeGreaterThan(1000);
});

test("an import stored in version 1 opens whole", async ({ page }) => {
  await page.goto("./");
  await page.evaluate(async (bytes) => {
    const opening = indexedDB.open("oddforge-arms");
    opening.onupgradeneeded = () => opening.result.createObjectStore("imports");
    await new Promise((done) => opening.addEventListener("success", done));
    const writing = opening.result.transaction("imports", "readwrite");
    const { buffer } = new Uint8Array(bytes);
    const kept = { version: 1, file: "plank.glb", bytes: buffer, turns: 3, light: false };
    writing.objectStore("imports").put(kept, "weapon:banana");
    await new Promise((done) => writing.addEventListener("complete", done));
  }, Array.from(plank().buffer));
  await battle(page);
  expect(await worn(page, "weapon:banana")).toMatchObject({ triangles: 2, turns: 3 });
});

test("each bad file gets its own message, makes no request and changes nothing", async ({
  page,
  expectedErrors,
}) => {
  expectedErrors.push(/Couldn't load texture/);
  await visit(page, "seed=1");
  await page.evaluate("probe.furnished");
  const before = await worn(page, "hero:cat");
  const requests = [];
  page.on("request", (request) => request.url().startsWith("http") && requests.push(request.url()));
  const edited = (name, fields) => plank(name, (document) => Object.assign(document, fields));
  const bad = [
    [file("notes.glb", Buffer.from("my hero")), "not a GLB file"],
    [file("cut.glb", plank().buffer.subarray(0, 300)), "truncated"],
    [file("big.glb", Buffer.alloc(15 * 2 ** 20 + 1)), "larger than 15 MB"],
    [edited("old.glb", { asset: { version: "1.0" } }), "glTF 1.0"],
    [edited("odd.glb", { extensionsRequired: ["ACME_glitter"] }), "extension ACME_glitter"],
    [plank("skin.glb", textured("skin.png")), "external texture (skin.png)"],
    [edited("bin.glb", { buffers: [{ uri: "a.bin", byteLength: 72 }] }), "external file (a.bin)"],
    [edited("dot.glb", { nodes: [{ mesh: 0, scale: [0, 0, 0] }] }), "damaged"],
    [plank("smudge.glb", textured("data:image/png;base64,AAAA")), "damaged"],
  ];
  for (const [glb, reason] of bad) {
    await bring(page, glb);
    await expect(page.getByRole("alert")).toContainText(`Could not import ${glb.name}.`);
    await expect(page.getByRole("alert")).toContainText(reason);
  }
  expect(await worn(page, "hero:cat")).toEqual(before);
  expect(requests).toEqual([]);
});

test("a very heavy model is offered a lighter copy, and may be kept whole", async ({ page }) => {
  await visit(page, "seed=1");
  const heavy = plank("heavy.glb", () => {}, 300);
  await bring(page, heavy);
  await expect(page.getByRole("dialog")).toContainText("heavy.glb has 180,000 triangles");
  await button(page, "Use a lighter copy").click();
  await expect.poll(async () => (await worn(page, "hero:cat")).size[0]).toBeCloseTo(2.7);
  expect((await worn(page, "hero:cat")).triangles).toBeLessThanOrEqual(50_000);

  await bring(page, heavy);
  await button(page, "Keep the original").click();
  await expect.poll(async () => (await worn(page, "hero:cat")).triangles).toBe(180_000);
});

test("an import's lights stay out of the scene, and imports do not pile up", async ({ page }) => {
  await visit(page, "seed=1");
  await page.evaluate("probe.furnished");
  await imported(page, plank("plain.glb", textured(ONE_PIXEL)));
  await page.evaluate("probe.pass(3); probe.settle()");
  const memory = () => page.evaluate("({ ...probe.game.theatre.stage.renderer.info.memory })");
  const [colour, used] = [await meanColour(page), await memory()];

  for (const name of ["a.glb", "b.glb", "c.glb"]) {
    const lit = (document) => {
      textured(ONE_PIXEL)(document);
      const lights = [{ type: "directional", color: [0, 1, 0], intensity: 500 }];
      document.extensionsUsed = ["KHR_lights_punctual"];
      document.extensions = { KHR_lights_punctual: { lights } };
      document.nodes[0].extensions = { KHR_lights_punctual: { light: 0 } };
    };
    await imported(page, plank(name, lit));
    await page.evaluate("probe.settle()");
  }
  expect(Math.abs((await meanColour(page))[1] - colour[1])).toBeLessThan(2);
  expect(await memory()).toEqual(used);
});

test("each sample file ends as its list expects", async ({ page }) => {
  const samples = process.env.ODDFORGE_SAMPLES;
  test.skip(!samples, "ODDFORGE_SAMPLES is not set");
  const list = readFileSync(join(samples, "glb/SOURCES.tsv"), "utf8").trim().split("\n").slice(1);
  expect(list.length).toBeGreaterThan(0);
  await visit(page, "seed=1");
  await page.evaluate("probe.furnished");
  for (const [name, expected] of list.map((line) => line.split("\t"))) {
    const before = await worn(page, "hero:cat");
    await bring(page, join(samples, "glb", name));
    await expect(page.getByText(name)).toBeVisible();
    if (await page.getByRole("dialog").isVisible())
      await button(page, "Use a lighter copy").click();
    if (expected === "import") {
      await expect(page.getByRole("status")).toContainText(`Imported ${name}`);
      expectFitted(await worn(page, "hero:cat"), name);
      await page.evaluate("probe.settle()");
    } else {
      await expect(page.getByRole("alert")).toContainText(expected.replace("refuse: ", ""));
      expect(await worn(page, "hero:cat")).toEqual(before);
    }
  }
});
