// Bundles a module and its imports into one classic script.

import { build } from "vite";

/** `define` replaces global names with JavaScript expressions. */
export async function bundleScript(entry: string, define: Record<string, string> = {}) {
  const built = await build({
    configFile: false,
    logLevel: "warn",
    publicDir: false,
    define,
    build: { write: false, lib: { entry, formats: ["iife"], name: "script" } },
  });
  const chunk = Array.isArray(built) ? built[0]?.output[0] : undefined;
  if (!chunk) throw new Error(`${entry} was not built.`);
  return chunk.code;
}
