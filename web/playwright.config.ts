// Browser tests drive the built binary in Chromium, with software WebGL.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";
import { EMULATED_GPU } from "./tests/chromium.ts";

const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));

export default defineConfig({
  testDir: "tests",
  timeout: 180_000,
  expect: { timeout: 30_000 },
  // Software WebGL already takes every core.
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  projects: [
    { name: "tests", testMatch: "*.spec.ts" },
    { name: "long", testMatch: "*.long.ts" },
    { name: "bench", testMatch: "*.bench.ts" },
    { name: "pictures", testMatch: "pictures.ts" },
    { name: "smoke", testMatch: "smoke/pages.ts" },
    { name: "stress", testMatch: "*.stress.ts" },
  ],
  use: {
    locale: "en-US",
    viewport: { width: 960, height: 600 },
    launchOptions: {
      executablePath: process.env.ODDFORGE_CHROMIUM ?? onPath.find(existsSync),
      args: EMULATED_GPU,
    },
  },
});
