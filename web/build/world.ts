// Builds what WorldForge needs besides its page: the packed engine, the service worker, and the
// whole app as one file.

import { createHash } from "node:crypto";
import { copyFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { join, posix, resolve } from "node:path";
import { deflateSync } from "node:zlib";
import { build, type Plugin, transformWithOxc } from "vite";
import { neededBy } from "./needed.ts";

const PAGE = "world/index.html";
const WORKER = "world/offline.ts";
const PACKED = "virtual:packed-";
const CONFIG = "cloud-config.js";
/** A browser runs no module from a disk, so there the page leads to its one-file form. */
const FROM_DISK = 'if (location.protocol === "file:") location.replace("worldforge.html")';
/** These are named by the host or by each other, so they keep their places and get no hash. */
const UNHASHED = ["app.webmanifest", "icon.svg", "icon.png"];

/** `virtual:packed-NAME` is the address of that WebAssembly module, compressed. */
function engine(): Plugin {
  return {
    name: "world-engine",
    resolveId: (id) => (id.startsWith(PACKED) ? `\0${id}` : undefined),
    async load(id) {
      if (!id.startsWith(`\0${PACKED}`)) return;
      const name = id.slice(PACKED.length + 1);
      const [module, packed] = [
        resolve(`generated/wasm/${name}_bg.wasm`),
        `generated/packed/${name}-engine.bin`,
      ];
      this.addWatchFile(module);
      await mkdir(posix.dirname(packed), { recursive: true });
      // Not gzip, which some hosts recognise and have the browser unpack before the page does.
      await writeFile(packed, deflateSync(await readFile(module), { level: 9 }));
      return `export { default } from "/${packed}?url";`;
    },
  };
}

async function oneFile(): Promise<string> {
  const built = await build({
    configFile: false,
    logLevel: "warn",
    publicDir: false,
    plugins: [engine()],
    build: {
      write: false,
      lib: { entry: "world/main.tsx", formats: ["iife"], name: "worldforge", cssFileName: "style" },
    },
  });
  const outputs = Array.isArray(built) ? (built[0]?.output ?? []) : [];
  const parts = outputs.map((output) =>
    output.type === "chunk"
      ? `<script>${output.code.replace(/<(\/script|!--)/gi, "\\x3C$1")}</script>`
      : `<style>${output.source}</style>`,
  );
  if (parts.length !== 2)
    throw new Error("WorldForge's one-file build is not one script and one style.");
  const icon = `<link rel="icon" href="data:image/svg+xml;base64,${await readFile("world/public/icon.svg", "base64")}">`;
  const page = (await readFile(PAGE, "utf8")).replace(/\s*<(link|script) .*/g, "");
  return page
    .replace("</head>", `${icon}</head>`)
    .replace("</body>", () => `${parts.reverse().join("")}</body>`);
}

async function serviceWorker(dir: string): Promise<string> {
  const paths = [...(await neededBy(dir, PAGE)), ...UNHASHED.map((name) => `world/${name}`)];
  const hash = (bytes: Buffer | string) => createHash("sha256").update(bytes);
  const listed = async (path: string) => [
    posix.relative("world", path),
    `sha256-${hash(await readFile(join(dir, path))).digest("base64")}`,
  ];
  const files = await Promise.all(paths.map(listed));
  const name = hash(files.join()).digest("hex").slice(0, 12);
  const { code } = await transformWithOxc(await readFile(WORKER, "utf8"), WORKER);
  // `export {}` keeps its names from the page's in TypeScript, and a classic worker cannot have it.
  return `const RELEASE = ${JSON.stringify({ name, files })};\n${code.replace("export {};", "")}`;
}

export function world(): Plugin[] {
  const app: Plugin = {
    name: "world-app",
    apply: "build",
    transformIndexHtml: {
      order: "post",
      handler: (_, { path }) =>
        path === `/${PAGE}`
          ? [
              {
                tag: "link",
                attrs: { rel: "manifest", href: "app.webmanifest" },
                injectTo: "head",
              },
              { tag: "script", children: FROM_DISK, injectTo: "head-prepend" },
              { tag: "script", attrs: { src: CONFIG }, injectTo: "head" },
            ]
          : [],
    },
    async writeBundle({ dir = "" }) {
      for (const name of [...UNHASHED, CONFIG])
        await copyFile(`world/public/${name}`, join(dir, "world", name));
      await writeFile(join(dir, "world/offline.js"), await serviceWorker(dir));
      await writeFile(join(dir, "world/worldforge.html"), await oneFile());
    },
  };
  return [engine(), app];
}
