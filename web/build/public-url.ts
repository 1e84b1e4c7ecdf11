// Adds public-url.js, in which a host sets the site's public address, to the pages that make links.

import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import type { Plugin } from "vite";

/** The host edits it after the build, so it keeps its place and gets no hash. */
const PUBLIC_URL = "public-url.js";
const PAGES = ["/arms/index.html", "/world/index.html", "/studio/index.html"];

export function publicUrl(): Plugin {
  // Deferred scripts and modules run in document order.
  const attrs = { src: `../${PUBLIC_URL}`, defer: true };
  return {
    name: "public-url",
    apply: "build",
    transformIndexHtml: {
      order: "post",
      handler: (_, { path }) =>
        PAGES.includes(path) ? [{ tag: "script", attrs, injectTo: "head-prepend" }] : [],
    },
    writeBundle: ({ dir = "" }) => copyFile(`ui/${PUBLIC_URL}`, join(dir, PUBLIC_URL)),
  };
}
