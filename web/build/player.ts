// Makes the pages that evolved games, mods and mechanics' cards are written into. Each is one file.

import { readFile } from "node:fs/promises";
import type { Plugin } from "vite";
import { bundleScript } from "./bundle-script.ts";

/** A folder's `page.html`, with its `main.ts`, a style sheet and any other parts inlined. */
async function template(folder: string, style: string, others = {}): Promise<string> {
  const script = await bundleScript(`${folder}/main.ts`);
  const parts: Record<string, string> = {
    style: `<style>${await readFile(`${folder}/${style}`, "utf8")}</style>`,
    script: `<script>${script.replaceAll("</script", "<\\/script")}</script>`,
    ...others,
  };
  const page = await readFile(`${folder}/page.html`, "utf8");
  return page.replace(/<!--(\w+)-->/g, (_, name: string) => parts[name] ?? "");
}

export function player(): Plugin {
  return {
    name: "player",
    async generateBundle() {
      const engine = await readFile("generated/wasm/player_bg.wasm", "base64");
      const templates = {
        player: await template("player", "player.css", { engine }),
        leaflet: await template("player/mod-page", "page.css"),
        card: await template("card", "card.css", { engine }),
      };
      for (const [name, source] of Object.entries(templates)) {
        this.emitFile({ type: "asset", fileName: `studio/${name}.template`, source });
      }
      // The binary answers these addresses itself. On a static host, they say that there is no store.
      for (const fileName of ["api/lineages", "api/studio"]) {
        this.emitFile({ type: "asset", fileName, source: "null" });
      }
    },
  };
}
