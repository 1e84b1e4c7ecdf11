// Cuts the Japanese font, which has thousands of glyphs, down to those that the game uses.

import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import subsetFont from "subset-font";
import type { Plugin } from "vite";

const WORDS = "../content/arms/ja.json";
const TOYS = "../content/toys";
const SOURCE = "node_modules/@fontsource/m-plus-rounded-1c/files/m-plus-rounded-1c-japanese";

async function writeSubset(name: string, weight: number, text: string): Promise<void> {
  const whole = await readFile(`${SOURCE}-${weight}-normal.woff2`);
  const subset = await subsetFont(whole, text, { targetFormat: "woff2" });
  await writeFile(`generated/fonts/japanese-${name}.woff2`, subset);
}

export function japaneseFont(): Plugin {
  return {
    name: "japanese-font",
    async buildStart() {
      const text = await readFile(WORDS, "utf8");
      await mkdir("generated/fonts", { recursive: true });
      for (const weight of [500, 800]) await writeSubset(`${weight}`, weight, text);

      const lists = (await readdir(TOYS)).map((name) => readFile(`${TOYS}/${name}`, "utf8"));
      const letters = new Set((await Promise.all(lists)).join());
      await writeSubset("toys", 800, [...letters].filter((it) => !text.includes(it)).join(""));
    },
  };
}
