// Finishes WorldForge's page: adds the host's settings file, and builds the whole app as one file.

import { copyFile, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build, type Plugin } from "vite";

const PAGE = "world/index.html";
const CONFIG = "cloud-config.js";
/** A browser runs no module from a disk, so there the page redirects to its one-file form. */
const FROM_DISK = 'if (location.protocol === "file:") location.replace("worldforge.html")';

async function oneFile(): Promise<string> {
  const built = await build({
    configFile: false,
    logLevel: "warn",
    publicDir: false,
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

export function worldPage(): Plugin {
  return {
    name: "world-page",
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
      await copyFile(`world/public/${CONFIG}`, join(dir, "world", CONFIG));
      await writeFile(join(dir, "world/worldforge.html"), await oneFile());
    },
  };
}
