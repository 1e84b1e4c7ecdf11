// Starts the engine's two parts in the worker. The extras are all that a first world does not need:
// plans, evenings, imports, exports and battles. They share the core's memory, so a world stays open.

import { XzReadableStream } from "xz-decompress";
import init, { prepare } from "../../generated/wasm/world.js";
import type { Part } from "./download.ts";
import { EXTRAS_MISSING } from "./extras-missing.ts";

let core: WebAssembly.ModuleImports;
let hasExtras = false;

/** The core comes before any other call. Adding the extras twice would wipe their memory. */
export async function addPart(part: Part, packed: ArrayBuffer): Promise<void> {
  const code = await new Response(new XzReadableStream(new Blob([packed]).stream())).arrayBuffer();
  if (part === "core") {
    core = { ...(await init({ module_or_path: code })) };
    prepare();
  } else {
    await WebAssembly.instantiate(code, { __wasm_split: core });
    hasExtras = true;
  }
}

/** Guards calls that would trap without the extras. The page adds those, and asks again. */
export function needingExtras<Calls extends Record<string, (...values: never[]) => unknown>>(
  calls: Calls,
): Calls {
  const guarded = Object.entries(calls).map(([name, call]) => [
    name,
    (...values: never[]) => (hasExtras ? call(...values) : EXTRAS_MISSING),
  ]);
  return Object.fromEntries(guarded);
}
