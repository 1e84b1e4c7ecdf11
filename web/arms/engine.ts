// The simulation's WebAssembly, with types on what crosses as JSON and as flat arrays.

import type { Event } from "../generated/types/arena/Event.ts";
import type { Loadout } from "../generated/types/arena/Loadout.ts";
import type { Table } from "../generated/types/arena/Table.ts";
import type { Status } from "../generated/types/arms/Status.ts";
import type { Refusal } from "../generated/types/glb/Refusal.ts";
import init, * as wasm from "../generated/wasm/arms.js";
import url from "../generated/wasm/arms_bg.wasm?url";

await init({ module_or_path: url });

export { Fight } from "../generated/wasm/arms.js";
export type { Event, Loadout, Status };

export const table: Table = JSON.parse(wasm.numbers());
export const TICK = 1 / wasm.ticksPerSecond();
export const GLB_LIMIT = wasm.glbLimit();

/** Throws, naming the valid ids, if one is unknown. */
export function checkLoadout({ hero, returning, shooter }: Loadout): Loadout {
  return JSON.parse(wasm.loadout(hero, returning, shooter));
}

export function refusalOf(bytes: ArrayBuffer): Refusal | null {
  return JSON.parse(wasm.checkGlb(new Uint8Array(bytes)));
}

export function statusOf(fight: wasm.Fight): Status {
  return JSON.parse(fight.status());
}

export function eventsOf(fight: wasm.Fight): Event[] {
  return JSON.parse(fight.events());
}

/** Calls `visit` with each row of one of a Fight's flat arrays, a number for each parameter. */
export function eachRow(rows: Float32Array, visit: (...row: number[]) => void): void {
  const row = new Array<number>(visit.length);
  if (rows.length % row.length !== 0) throw new Error("a row is read at the wrong width");
  for (let at = 0; at < rows.length; at += row.length) {
    for (let column = 0; column < row.length; column++) row[column] = rows[at + column] ?? 0;
    visit(...row);
  }
}
