// Fetches a part of the engine, still compressed.

import core from "../../generated/wasm/world-core.bin?url";
import extras from "../../generated/wasm/world-extras.bin?url";

const ADDRESSES = { core, extras };

export type Part = keyof typeof ADDRESSES;

export async function downloadPart(part: Part): Promise<ArrayBuffer> {
  const response = await fetch(ADDRESSES[part]);
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response.arrayBuffer();
}
