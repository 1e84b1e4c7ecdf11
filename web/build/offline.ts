// Writes the game's service worker, with the list of every file that the game can ask for.

import { copyFile, readdir, readFile, writeFile } from "node:fs/promises";
import { join, posix } from "node:path";
import { type Plugin, transformWithOxc } from "vite";

const PAGE = "arms/index.html";
const WORKER = "arms/offline.ts";

export function offline(): Plugin {
  return {
    name: "offline",
    async writeBundle({ dir = "" }) {
      const assets = (await readdir(join(dir, "assets"))).map((name) => `assets/${name}`);
      // Every name holds a hash, so a file needs an asset exactly when it mentions its name.
      const needed = new Set([PAGE]);
      for (const file of needed) {
        const text = /\.(html|js|css)$/.test(file) ? await readFile(join(dir, file), "utf8") : "";
        for (const asset of assets) if (text.includes(posix.basename(asset))) needed.add(asset);
      }
      const files = [...needed].map((file) => posix.relative("arms", file));
      const { code } = await transformWithOxc(await readFile(WORKER, "utf8"), WORKER);
      const script = `const FILES = ${JSON.stringify(files)};\n${code}`;
      await writeFile(join(dir, "arms/offline.js"), script);
      // These two name each other and the page, so they keep their places and get no hash.
      await copyFile("arms/app.webmanifest", join(dir, "arms/app.webmanifest"));
      await copyFile("ui/icon.svg", join(dir, "arms/icon.svg"));
    },
  };
}
