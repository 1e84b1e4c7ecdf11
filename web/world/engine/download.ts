// Fetches a part of the engine. Each is shipped as xz, since a static host may compress nothing.

import { XzReadableStream } from "xz-decompress";
import core from "../../generated/wasm/world-core.bin?url";
import extras from "../../generated/wasm/world-extras.bin?url";
import { causeOf } from "../../ui/words.ts";
import { say } from "../words.ts";

const PARTS = { core, extras };

export async function downloadPart(part: keyof typeof PARTS): Promise<ArrayBuffer> {
  try {
    const { ok, status, body } = await fetch(PARTS[part]);
    if (!ok || !body) throw new Error(`HTTP ${status}`);
    return await new Response(new XzReadableStream(body)).arrayBuffer();
  } catch (error) {
    throw new Error(say("engineMissing", { cause: causeOf(error) }));
  }
}
