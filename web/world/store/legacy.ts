// Brings in the worlds that WorldForge 1.2 left in this browser. Its own copies are left as they are.

import { local } from "../../ui/storage.ts";
import { ask, Refusal } from "../engine/client.ts";
import { getExtra } from "./database.ts";
import { change, type IncomingWorld, insertWorld } from "./library.ts";
import { updateSettings } from "./settings.ts";

async function read(key: string): Promise<{ worlds: IncomingWorld[]; active?: string }> {
  const text = local.get(key);
  if (!text) return { worlds: [] };
  const bytes = new TextEncoder().encode(text);
  try {
    return await ask("read", bytes);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // What cannot be read goes into the library all the same, where it can be downloaded.
    return { worlds: [{ entry: { name: key }, bytes, summary: null }] };
  }
}

/** Copies the worlds on the first start only. Returns how many it copied. */
export async function migrate(): Promise<number> {
  if (await getExtra("migrated")) return 0;
  const { worlds, active } = await read("worldforge.library.v1");
  // The single world of a still earlier version may have been moved into that library already.
  for (const single of (await read("worldforge.world.v1")).worlds) {
    const digest = single.summary?.digest;
    if (!digest || worlds.every(({ summary }) => summary?.digest !== digest)) worlds.push(single);
  }
  if (worlds.length === 0) return 0;
  const count = await change(async (tx) => {
    if (await tx.objectStore("keepsakes").get("migrated")) return 0;
    for (const world of worlds) await insertWorld(tx, world);
    await tx.objectStore("keepsakes").put(new Date().toISOString(), "migrated");
    return worlds.length;
  });
  if (active) updateSettings({ lastWorld: active });
  return count;
}
