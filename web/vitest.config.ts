// Unit tests run in Node: `*.test.ts`. Playwright has the other files of `tests`.

import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["tests/**/*.test.ts"], testTimeout: 60_000, maxWorkers: "100%" },
});
