// Fixtures that drive the studio as a designer does, over the local server or on a static host.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { WITHOUT_GPU } from "../chromium.ts";
import { test as base, expect } from "../workshop.ts";
import { Host } from "../world/host.ts";

const ROOT = join(import.meta.dirname, "../../..");

export function read(path: string): string {
  return readFileSync(join(ROOT, path), "utf8");
}

/** Two versions of the flyer, with three finalists waiting. */
export const LINEAGE = read("crates/creative/lineage/tests/fixtures/lineage-v1.json");
export const ARCHIVE = read("crates/creative/lineage/tests/fixtures/archive-v1.json");

/**
 * An exported lineage whose version 2 has these rules, in which the mechanic `phase` is a proven
 * twist. Its figures are made up, and its replay flies the fixture's moth through a gate and a veil.
 */
export function twisted(source = read("web/tests/evolve/fixtures/phase.rules")): string {
  const file = JSON.parse(LINEAGE);
  const { notebook } = file.lineage;
  const version = notebook.versions[1];
  const contest = (rival: number) => ({ aware: 59, rival, margin: 2.3, pairs: 24, passed: true });
  const proof = {
    ...{ family: "power", layers: ["actions", "resources"], pays_points: false, answer: "press" },
    ...{ knowing: contest(12), never: contest(12), always: contest(20) },
    fairness: { child: 41, parent: 55, playable: true, passed: true },
  };
  const inputs = `${"1m 33 ".repeat(4)}1m 6 1s 26 ${"1m 33 ".repeat(3)}`;
  const replay = { seed: "1", level: 0, inputs, from: 0 };
  Object.assign(version.evidence[0], { mechanic: "phase", proof, replay });
  Object.assign(version.mechanics.at(-1), { name: "phase", title: "Phase", drawn_from: [] });
  Object.assign(version, { source, play: { ...version.play, judge: 2 } });
  version.plan.add = ["phase"];
  notebook.taste = { pinned: [], banned: [] };
  file.lineage.course = { wanted: 2 };
  return JSON.stringify(file);
}

/** An exported lineage whose only version is this page, as if a model had been given it. */
export function freeForm(source: string): string {
  const file = JSON.parse(LINEAGE);
  const { notebook } = file.lineage;
  const told = {
    model: "ollama:toy",
    format: "html",
    standing: "given",
    title: "Page",
    concept: "",
  };
  const authorship = { ...told, code: {}, changed: [], iterations: [], worked: [], failed: [] };
  notebook.versions = [{ ...notebook.versions[0], mechanics: [], play: null, source, authorship }];
  const wanted = { idea: "", seed: 1, format: "html", generations: 1, iterations: 1, branches: {} };
  const commission = { ...wanted, browser: false, failed: false };
  Object.assign(file.lineage, { title: "Page", course: { wanted: 1 }, commission });
  return JSON.stringify(file);
}

export class Studio {
  page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  get alert() {
    return this.page.getByRole("alert");
  }

  get game() {
    return this.page.locator("iframe").last().contentFrame();
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  press(name: string | RegExp) {
    return this.button(name).first().click();
  }

  follow(name: string | RegExp) {
    return this.page.getByRole("link", { name, exact: true }).first().click();
  }

  version(number: number) {
    return this.page.getByRole("link", { name: new RegExp(`^Vers(ion|ão) ${number}\\b`) });
  }

  upload(name: string, text: string | Buffer) {
    const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(text) };
    return this.page.locator("input[type=file]").setInputFiles(file);
  }

  /** Gives the path of the file that a button saves. */
  async download(name: string, folder: string): Promise<string> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    const path = join(folder, file.suggestedFilename());
    await file.saveAs(path);
    return path;
  }

  async start(prompt: string, versions: number) {
    await this.page.getByLabel("Name or describe a game").fill(prompt);
    await this.page.getByLabel("Versions").fill(String(versions));
    await this.page.getByLabel("Seed").fill("3");
    await this.press("Evolve");
  }
}

/** Starts a game of the flyer, and lets the moth fall. */
export async function playFlyer(game) {
  await game.getByRole("button", { name: "Play", exact: true }).click();
  await game.getByLabel("The game").click();
  await expect(game.getByLabel("Lives: 2")).toBeVisible();
}

/** Runs in every document. A game is in a frame of the studio, or is opened from disk. */
function throttleGameFrames() {
  if (window === top && location.protocol !== "file:") return;
  window.requestAnimationFrame = (frame) => setTimeout(() => frame(performance.now()), 100);
}

let stores = 0;

export const test = base.extend({
  launchOptions: [
    ({ launchOptions }, use) => use({ ...launchOptions, args: WITHOUT_GPU }),
    { scope: "worker" },
  ],

  /** Whether games draw ten frames a second. They play at full speed even so, for far less CPU. */
  throttlesGames: [true, { option: true }],

  studio: async ({ page, throttlesGames }, use) => {
    if (throttlesGames) await page.addInitScript(throttleGameFrames);
    await use(new Studio(page));
  },

  /** The studio's address on a server with a store of its own. */
  served: async ({ workshop }, use) =>
    use(`${await workshop.serve("--static-only", "--store", `store-${stores++}`)}studio/`),

  /** Its address under a sub-path of a plain static host. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from here
  hosted: async ({}, use) => {
    const host = new Host();
    await host.start();
    await use(`${host.url}studio/`);
    host.close();
  },
});

export { expect };
