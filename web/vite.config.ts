// One site of several pages. Every address in it is relative, so it works under any base path.

import { defineConfig } from "vite";
import { folderLinks } from "./build/folder-links.ts";
import { japaneseFont } from "./build/japanese-font.ts";
import { packedWasm } from "./build/packed-wasm.ts";
import { player } from "./build/player.ts";
import { publicUrl } from "./build/public-url.ts";
import { serviceWorkers } from "./build/service-workers.ts";
import { worldPage } from "./build/world-page.ts";

const PAGES = [
  "index.html",
  "arms/index.html",
  "world/index.html",
  "handout/index.html",
  "studio/index.html",
  "arms/gallery/index.html",
];

export default defineConfig({
  base: "./",
  appType: "mpa",
  publicDir: "generated/public",
  plugins: [
    publicUrl(),
    folderLinks(),
    japaneseFont(),
    packedWasm(),
    player(),
    worldPage(),
    serviceWorkers(),
  ],
  build: {
    outDir: "generated/site",
    // Three.js is one chunk of about 700 kB, and the game needs all of it at once.
    chunkSizeWarningLimit: 900,
    rolldownOptions: { input: PAGES, checks: { bundlerTimings: false } },
  },
  // With hot reload, the studio reads lineages from an `oddforge serve` on its default port.
  // Host is passed on as it is, since the server compares Origin with it.
  server: {
    proxy: { "/api": { target: "http://127.0.0.1:6330", changeOrigin: false } },
    fs: { allow: [".", "../content"] },
  },
});
