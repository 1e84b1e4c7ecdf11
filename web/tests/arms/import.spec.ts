// Import GLB, from the file input to the scene.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { battle, button, expect, finish, modelIn, test, visit } from "./arms.ts";
import { ONE_PIXEL, plank, textured } from "./glb.ts";

function chooseFile(page, glb) {
  return page.getByLabel("Import GLB").setInputFiles(glb);
}

async function importFile(page, glb) {
  await chooseFile(page, glb);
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
  const [cat, banana] = [await modelIn(page, "hero:cat"), await modelIn(page, "weapon:banana")];
  await page.keyboard.press("Escape");
  await page.getByLabel("Model to replace").selectOption("Angry Toaster");
  await importFile(page, plank("<img src=x>.glb"));
  expect((await modelIn(page, "weapon:toaster")).triangles).toBe(2);
  expect([await modelIn(page, "hero:cat"), await modelIn(page, "weapon:banana")]).toEqual([
    cat,
    banana,
  ]);

  await page.getByLabel("Model to replace").selectOption("Astro Cat");
  await importFile(page, plank());
  expectFitted(await modelIn(page, "hero:cat"));
  await button(page, "Resume").click();
  const native = JSON.parse(workshop.run("arms", "sim", "--seed", "1", "--bot", "idle", "--json"));
  expect((await finish(page, "idle")).digest).toBe(native.digest);
});

test("a heavy import is offered a lighter copy, survives a reload, and can be reset", async ({
  page,
}) => {
  await visit(page, "seed=1");
  await chooseFile(
    page,
    plank("heavy.glb", () => {}, 300),
  );
  await expect(page.getByRole("dialog")).toContainText("heavy.glb has 180,000 triangles");
  await button(page, "Keep the original").click();
  await expect(page.getByRole("status")).toContainText("Imported heavy.glb");
  expect((await modelIn(page, "hero:cat")).triangles).toBe(180_000);

  await importFile(page, plank());
  await button(page, "Turn 90°").click();
  // A turn is stored in silence. The notice of the import that follows means that both are stored.
  await page.getByLabel("Model to replace").selectOption("Banana Blades");
  await importFile(page, plank("blade.glb"));
  await visit(page, "seed=1");
  await expect(button(page, "Reset")).toBeVisible();
  expect(await modelIn(page, "hero:cat")).toMatchObject({ triangles: 2, turns: 1 });

  await button(page, "Reset").click();
  await expect(page.getByRole("status")).toHaveText("Astro Cat has its own look back.");
});

test("imports add no light to the scene and do not pile up, and a bad texture is refused", async ({
  page,
  expectedErrors,
}) => {
  const inUse = () =>
    page.evaluate(async () => {
      await probe.settle();
      const { scene, renderer } = probe.game.view.stage;
      return {
        lights: scene.getObjectsByProperty("isLight", true).length,
        ...renderer.info.memory,
      };
    });
  await visit(page, "seed=1", { set: "simple" });
  await importFile(page, plank("plain.glb", textured(ONE_PIXEL)));
  const before = await inUse();

  const lit = (document) => {
    textured(ONE_PIXEL)(document);
    const lights = [{ type: "directional", color: [0, 1, 0], intensity: 500 }];
    document.extensionsUsed = ["KHR_lights_punctual"];
    document.extensions = { KHR_lights_punctual: { lights } };
    document.nodes[0].extensions = { KHR_lights_punctual: { light: 0 } };
  };
  for (const name of ["a.glb", "b.glb", "c.glb"]) {
    await importFile(page, plank(name, lit));
    expect(await inUse()).toEqual(before);
  }

  expectedErrors.push(/Couldn't load texture/);
  const [cat, requests] = [await modelIn(page, "hero:cat"), []];
  page.on("request", (request) => request.url().startsWith("http") && requests.push(request.url()));
  await chooseFile(page, plank("smudge.glb", textured("data:image/png;base64,AAAA")));
  await expect(page.getByRole("alert")).toContainText(/Could not import smudge.glb.*damaged/);
  expect(await modelIn(page, "hero:cat")).toEqual(cat);
  expect(requests).toEqual([]);
});

test("each sample file ends as its list expects", async ({ page }) => {
  const samples = process.env.ODDFORGE_SAMPLES;
  test.skip(!samples, "needs ODDFORGE_SAMPLES");
  const list = readFileSync(join(samples, "glb/SOURCES.tsv"), "utf8").trim().split("\n").slice(1);
  expect(list.length).toBeGreaterThan(0);
  await visit(page, "seed=1", { set: "simple" });
  await page.evaluate("probe.preloaded");
  for (const [name, expected] of list.map((line) => line.split("\t"))) {
    const before = await modelIn(page, "hero:cat");
    await chooseFile(page, join(samples, "glb", name));
    await expect(page.getByText(name)).toBeVisible();
    if (await page.getByRole("dialog").isVisible())
      await button(page, "Use a lighter copy").click();
    if (expected === "import") {
      await expect(page.getByRole("status")).toContainText(`Imported ${name}`);
      expectFitted(await modelIn(page, "hero:cat"), name);
      // A frame compiles its shaders, and an error in one fails the test.
      await page.evaluate("probe.settle()");
    } else {
      await expect(page.getByRole("alert")).toContainText(expected.replace("refuse: ", ""));
      expect(await modelIn(page, "hero:cat")).toEqual(before);
    }
  }
});
