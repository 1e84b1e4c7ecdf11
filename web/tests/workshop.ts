// Fixtures for every browser test: a served workshop, and a page that may log no error.

import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { test as base, expect } from "@playwright/test";

const root = resolve(import.meta.dirname, "../..");
const binary = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "debug/oddforge");

/** The binary in a folder of its own, which also holds its default store. */
class Workshop {
  folder = mkdtempSync(join(tmpdir(), "oddforge-"));
  #options = {
    cwd: this.folder,
    env: { ...process.env, XDG_DATA_HOME: this.folder, XDG_CACHE_HOME: this.folder },
  };
  #servers = [];
  url = "";

  /** Runs a command to its end and gives its stdout. Throws unless it exits 0. */
  run(...args) {
    const options = { ...this.#options, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 };
    return execFileSync(binary, args, options);
  }

  /** As `run`, with further variables, while this process goes on serving. */
  async runWith(variables, ...args) {
    const env = { ...this.#options.env, ...variables };
    return (await promisify(execFile)(binary, args, { ...this.#options, env })).stdout;
  }

  /** Starts a server with these further flags, and gives its address. */
  async serve(...args) {
    const server = spawn(binary, ["serve", "--port", "0", "--no-open", ...args], this.#options);
    this.#servers.push(server);
    const [url] = await once(createInterface(server.stdout), "line");
    return url;
  }

  close() {
    for (const server of this.#servers) server.kill();
    rmSync(this.folder, { recursive: true, force: true });
  }
}

export const test = base.extend({
  workshop: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from here
    async ({}, use) => {
      const workshop = new Workshop();
      workshop.url = await workshop.serve();
      await use(workshop);
      workshop.close();
    },
    { scope: "worker" },
  ],

  baseURL: ({ workshop }, use) => use(workshop.url),

  /** Patterns for console errors that a test causes on purpose. */
  // biome-ignore lint/correctness/noEmptyPattern: as above
  expectedErrors: ({}, use) => use([]),

  page: async ({ page, expectedErrors }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await use(page);
    expect(errors.filter((text) => !expectedErrors.some((known) => known.test(text)))).toEqual([]);
  },
});

export { expect };
