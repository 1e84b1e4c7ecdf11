// Loads the simulation's WebAssembly, and gives types to the JSON and flat arrays that it returns.

import packed from "virtual:packed-arms";
import type { Event } from "../generated/types/arena/Event.ts";
import type { Loadout } from "../generated/types/arena/Loadout.ts";
import type { ModEffect } from "../generated/types/arena/ModEffect.ts";
import type { Quest } from "../generated/types/arena/Quest.ts";
import type { Setup } from "../generated/types/arena/Setup.ts";
import type { Table } from "../generated/types/arena/Table.ts";
import type { ModInfo } from "../generated/types/arms/ModInfo.ts";
import type { Status } from "../generated/types/arms/Status.ts";
import type { Refusal } from "../generated/types/glb-check/Refusal.ts";
import init, * as wasm from "../generated/wasm/arms.js";
import { fetchPackedModule } from "./packed-module.ts";

await init({ module_or_path: fetchPackedModule(packed) });

export { decode, Fight, pack, unpack } from "../generated/wasm/arms.js";
export type { Event, Loadout, ModEffect, ModInfo, Quest, Setup, Status };

export const table: Table = JSON.parse(wasm.numbers());
export const TICK = 1 / wasm.ticksPerSecond();
export const GLB_LIMIT = wasm.glbLimit();
export const FILE_LIMIT_MB = wasm.replayLimitMb();
export const RULES_VERSION = wasm.rulesVersion();

/** The seed of the UTC date of a time in milliseconds. */
export function dailySeed(time: number): string {
  return wasm.dailySeed(time / 1000);
}

/** Parses a mod's source. Throws a Rejection. */
export function modInfoOf(mod: string): ModInfo {
  return JSON.parse(wasm.readMod(mod));
}

/** Parses a quest's JSON. Throws a Rejection. */
export function questIn(text: string): Quest {
  return JSON.parse(wasm.readQuest(text));
}

/** Gives the loadout with its ids in their standard spelling. Throws if an id is unknown. */
export function checkLoadout({ hero, returning, shooter }: Loadout): Loadout {
  return JSON.parse(wasm.loadout(hero, returning, shooter));
}

/** Why a GLB file cannot be imported, or null if it can. */
export function refusalOf(bytes: ArrayBuffer): Refusal | null {
  return JSON.parse(wasm.checkGlb(new Uint8Array(bytes)));
}

export function statusOf(fight: wasm.Fight): Status {
  return JSON.parse(fight.status());
}

export function eventsOf(fight: wasm.Fight): Event[] {
  return JSON.parse(fight.events());
}

export function modEffectsOf(fight: wasm.Fight): ModEffect[] {
  return JSON.parse(fight.modEffects());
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
