// The simulation's WebAssembly, with types on what crosses as JSON and as flat arrays.

import packed from "virtual:packed-arms";
import type { Deed } from "../generated/types/arena/Deed.ts";
import type { Event } from "../generated/types/arena/Event.ts";
import type { Loadout } from "../generated/types/arena/Loadout.ts";
import type { Quest } from "../generated/types/arena/Quest.ts";
import type { Setup } from "../generated/types/arena/Setup.ts";
import type { Table } from "../generated/types/arena/Table.ts";
import type { ModSheet } from "../generated/types/arms/ModSheet.ts";
import type { Status } from "../generated/types/arms/Status.ts";
import type { Refusal } from "../generated/types/glb-check/Refusal.ts";
import init, * as wasm from "../generated/wasm/arms.js";

const { ok, status, body } = await fetch(packed);
if (!ok) throw new Error(`HTTP ${status}`);
const code = body?.pipeThrough(new DecompressionStream("deflate"));
const headers = { "content-type": "application/wasm" };
await init({ module_or_path: new Response(code, { headers }) });

export { decode, Fight, pack, unpack } from "../generated/wasm/arms.js";
export type { Deed, Event, Loadout, ModSheet, Quest, Setup, Status };

export const table: Table = JSON.parse(wasm.numbers());
export const TICK = 1 / wasm.ticksPerSecond();
export const GLB_LIMIT = wasm.glbLimit();
export const FILE_LIMIT_MB = wasm.replayLimitMb();
export const RULES_VERSION = wasm.rulesVersion();

/** The seed of the UTC date of a time in milliseconds. */
export function dailySeed(time: number): string {
  return wasm.dailySeed(time / 1000);
}

/** Throws a Rejection. */
export function sheetOf(mod: string): ModSheet {
  return JSON.parse(wasm.readMod(mod));
}

/** Throws a Rejection. */
export function questIn(text: string): Quest {
  return JSON.parse(wasm.readQuest(text));
}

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

export function deedsOf(fight: wasm.Fight): Deed[] {
  return JSON.parse(fight.deeds());
}

export function setupOf(fight: wasm.Fight): Setup {
  return JSON.parse(fight.setup());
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
