// Makes ODD ARMS and WorldForge installable: gives each its web manifest, its icons, and a service
// worker that lists every file that the page can ask for.

import { createHash } from "node:crypto";
import { copyFile, readdir, readFile, writeFile } from "node:fs/promises";
import { join, posix } from "node:path";
import type { Plugin } from "vite";
import { bundleScript } from "./bundle-script.ts";

/** By each app's folder, the files that name each other, and so are copied there with no hash. */
const UNHASHED = {
  arms: ["arms/app.webmanifest", "ui/icon.svg"],
  world: ["world/public/app.webmanifest", "world/public/icon.svg", "world/public/icon.png"],
};

/** The assets that a page can ask for, as paths from the site's root. */
async function assetsOf(site: string, page: string): Promise<string[]> {
  const assets = (await readdir(join(site, "assets"))).map((name) => `assets/${name}`);
  // Every name holds a hash, so a file needs an asset exactly when it mentions its name.
  const needed = new Set([page]);
  for (const file of needed) {
    const text = /\.(html|js|css)$/.test(file) ? await readFile(join(site, file), "utf8") : "";
    for (const asset of assets) if (text.includes(posix.basename(asset))) needed.add(asset);
  }
  return [...needed].slice(1);
}

async function writeServiceWorker(site: string, app: string, unhashed: string[]): Promise<void> {
  const pagePath = `${app}/index.html`;
  const paths = await assetsOf(site, pagePath);
  for (const source of unhashed) {
    const path = `${app}/${posix.basename(source)}`;
    await copyFile(source, join(site, path));
    paths.push(path);
  }
  const sha256 = (contents: Buffer | string) => createHash("sha256").update(contents);
  // Each release has a cache of its own, so Workbox needs no revisions.
  const entryOf = async (path: string) => ({
    url: posix.relative(app, path),
    revision: null,
    integrity: `sha256-${sha256(await readFile(join(site, path))).digest("base64")}`,
  });
  const files = [{ url: "index.html", revision: null }, ...(await Promise.all(paths.map(entryOf)))];

  const page = await readFile(join(site, pagePath), "utf8");
  const id = sha256(page + JSON.stringify(files))
    .digest("hex")
    .slice(0, 12);
  const stamped = page.replace("</head>", `<meta name="release" content="${id}"></head>`);
  await writeFile(join(site, pagePath), stamped);

  const script = await bundleScript(`service-workers/${app}.ts`, {
    RELEASE: JSON.stringify({ id, files }),
    "process.env.NODE_ENV": '"production"',
  });
  await writeFile(join(site, app, "offline.js"), script);
}

export function serviceWorkers(): Plugin {
  return {
    name: "service-workers",
    async writeBundle({ dir = "" }) {
      for (const [app, unhashed] of Object.entries(UNHASHED))
        await writeServiceWorker(dir, app, unhashed);
    },
  };
}
