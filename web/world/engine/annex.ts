// The worker's calls to the second module: the party's rules, battles, imports and exports.

import type { Resumed } from "../../generated/types/party/Resumed.ts";
import * as annex from "../../generated/wasm/annex.js";
import type * as engine from "../../generated/wasm/world.js";
import { type Bytes, borrow } from "./lending.ts";
import type * as T from "./types.ts";

export { default as startAnnex } from "../../generated/wasm/annex.js";

export function annexCalls(current: () => engine.Campaign) {
  const atTable = <Result>(about: string, use: (table: annex.Table) => string): Result =>
    JSON.parse(borrow(new annex.Table(current().excerpt(about)), use));
  const onFerry = <Result>(use: (ferry: annex.Ferry) => Result) =>
    borrow(new annex.Ferry(borrow(current().stored(), ({ bytes }) => bytes)), use);
  const text = JSON.stringify;
  return {
    roster: () => atTable<T.Roster>("-", (table) => table.roster()),
    act: (deed: T.Deed) =>
      atTable<T.Done>("city" in deed ? deed.city : "-", (table) => table.act(text(deed))),
    market: (city: string) => atTable<T.Market | null>(city, (table) => table.market(city)),
    encounter: (quest: string) =>
      atTable<T.Encounter>(quest || "-", (table) => table.encounter(quest)),
    odds: (encounter: T.Encounter) => atTable<T.Odds>("-", (table) => table.odds(text(encounter))),
    prospects: () => atTable<T.Prospect[]>("", (table) => table.prospects()),
    isBeaten: (quest: string) => atTable<boolean>(quest, (table) => table.is_beaten(quest)),
    fight: (quest: string, kept: string) =>
      atTable<Resumed>(quest || "-", (table) => table.fight(quest, kept)),
    recordFight: (quest: string, kept: string, current: number) =>
      atTable<T.Edit>(quest || "-", (table) => table.record_fight(kept, current)),

    arenaFragment: (quest: string) => onFerry((ferry) => ferry.arena_fragment(quest)),
    packReplay: (file: Bytes) => annex.pack_replay(file),
    judge: (token: string, quest: string | undefined, choice: number): [T.Verdict, T.Edit] =>
      onFerry((ferry) => JSON.parse(ferry.judge(token, quest, choice))),

    peopleMap(file: Bytes, now: string, spareSeed: number) {
      const [world = "", ...told] = annex.people_map(file, now, spareSeed);
      return { world: new TextEncoder().encode(world), told };
    },
    preview: (files: [path: string, bytes: Bytes][], choices: T.Choices): T.Preview =>
      onFerry((ferry) => {
        for (const file of files) ferry.load(...file);
        return JSON.parse(ferry.preview(text(choices)));
      }),
    export: (format: "html" | "obsidian" | "foundry" | "csv", forPlayers: boolean) =>
      onFerry((ferry) => ferry.export(format, forPlayers) as Bytes),
    brief: (list: T.Collection, id: string, withSecrets: boolean, wish: string): T.Brief =>
      onFerry((ferry) => JSON.parse(ferry.brief(list, id, withSecrets, wish))),
  };
}

/** The language of its messages and the user's lore files, as the engine has them. */
export function tellAnnex(language: string, lore: string | undefined): void {
  annex.speak(language);
  if (lore) annex.learn(lore);
}
