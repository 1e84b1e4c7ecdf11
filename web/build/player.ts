// Makes the page that every evolved game is written into: one file, with its engine inlined.

import { readFile } from "node:fs/promises";
import { build, type Plugin } from "vite";

export function player(): Plugin {
  return {
    name: "player",
    async generateBundle() {
      const built = await build({
        configFile: false,
        logLevel: "warn",
        publicDir: false,
        build: { write: false, lib: { entry: "player/main.ts", formats: ["iife"], name: "game" } },
      });
      const chunk = Array.isArray(built) ? built[0]?.output[0] : undefined;
      if (!chunk) throw new Error("The player's script was not built.");
      const parts: Record<string, string> = {
        style: `<style>${await readFile("player/player.css", "utf8")}</style>`,
        engine: await readFile("generated/wasm/player_bg.wasm", "base64"),
        script: `<script>${chunk.code.replaceAll("</script", "<\\/script")}</script>`,
      };
      const page = await readFile("player/page.html", "utf8");
      const source = page.replace(/<!--(\w+)-->/g, (_, name: string) => parts[name] ?? "");
      this.emitFile({ type: "asset", fileName: "studio/player.template", source });
      // The binary answers these addresses itself. On a static host, they say that there is no store.
      for (const fileName of ["api/lineages", "api/studio"]) {
        this.emitFile({ type: "asset", fileName, source: "null" });
      }
    },
  };
}
