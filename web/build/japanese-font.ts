// Cuts the Japanese font, which has thousands of glyphs, down to those that the game uses.

import { mkdir, readFile, writeFile } from "node:fs/promises";
import subsetFont from "subset-font";
import type { Plugin } from "vite";

const WORDS = "../content/arms/ja.json";
const SOURCE = "node_modules/@fontsource/m-plus-rounded-1c/files/m-plus-rounded-1c-japanese";

export function japaneseFont(): Plugin {
  return {
    name: "japanese-font",
    async buildStart() {
      const text = await readFile(WORDS, "utf8");
      await mkdir("generated/fonts", { recursive: true });
      for (const weight of [500, 800]) {
        const whole = await readFile(`${SOURCE}-${weight}-normal.woff2`);
        const subset = await subsetFont(whole, text, { targetFormat: "woff2" });
        await writeFile(`generated/fonts/japanese-${weight}.woff2`, subset);
      }
    },
  };
}
