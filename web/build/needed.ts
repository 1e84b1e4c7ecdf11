// Which built files a page can ask for.

import { readdir, readFile } from "node:fs/promises";
import { join, posix } from "node:path";

/** `page` and its assets, as paths from the site's root in `dir`. */
export async function neededBy(dir: string, page: string): Promise<string[]> {
  const assets = (await readdir(join(dir, "assets"))).map((name) => `assets/${name}`);
  // Every name holds a hash, so a file needs an asset exactly when it mentions its name.
  const needed = new Set([page]);
  for (const file of needed) {
    const text = /\.(html|js|css)$/.test(file) ? await readFile(join(dir, file), "utf8") : "";
    for (const asset of assets) if (text.includes(posix.basename(asset))) needed.add(asset);
  }
  return [...needed];
}
