// Starts the engine's two parts in the worker. The extras are all that a first world does not need:
// plans, evenings, imports, exports and battles. They share the core's memory, so a world stays open.

import init from "../../generated/wasm/world.js";
import { EXTRAS_MISSING } from "./extras-missing.ts";

let core: WebAssembly.ModuleImports;
let hasExtras = false;

export async function startCore(code: ArrayBuffer): Promise<void> {
  core = { ...(await init({ module_or_path: code })) };
}

/** Only once: a second time would wipe what the extras keep in memory. */
export async function addExtras(code: ArrayBuffer): Promise<void> {
  await WebAssembly.instantiate(code, { __wasm_split: core });
  hasExtras = true;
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
