// Writes the game's service worker, with the list of every file that the game can ask for.

import { copyFile, readFile, writeFile } from "node:fs/promises";
import { join, posix } from "node:path";
import { type Plugin, transformWithOxc } from "vite";
import { PUBLIC_URL } from "./address.ts";
import { neededBy } from "./needed.ts";

const PAGE = "arms/index.html";
const WORKER = "arms/offline.ts";

export function offline(): Plugin {
  return {
    name: "offline",
    async writeBundle({ dir = "" }) {
      const needed = [...(await neededBy(dir, PAGE)), PUBLIC_URL];
      const files = needed.map((file) => posix.relative("arms", file));
      const { code } = await transformWithOxc(await readFile(WORKER, "utf8"), WORKER);
      const script = `const FILES = ${JSON.stringify(files)};\n${code}`;
      await writeFile(join(dir, "arms/offline.js"), script);
      // These two name each other and the page, so they keep their places and get no hash.
      await copyFile("arms/app.webmanifest", join(dir, "arms/app.webmanifest"));
      await copyFile("ui/icon.svg", join(dir, "arms/icon.svg"));
    },
  };
}
