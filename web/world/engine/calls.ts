// What the page can ask of the Rust engine, which holds the open world. A refusal is thrown as the
// JSON text of a `Problem`.

import * as engine from "../../generated/wasm/world.js";
import { forgeCalls } from "../forge/calls.ts";
import { importCalls } from "../import/calls.ts";
import { mapCalls } from "../map/calls.ts";
import { planCalls } from "../plans/calls.ts";
import { storyCalls } from "../schemes/calls.ts";
import { tableCalls } from "../table/calls.ts";
import { addPart, needingExtras } from "./parts.ts";
import type * as T from "./types.ts";

export type Bytes = Uint8Array<ArrayBuffer>;

/** A world ready to be stored. */
export interface StoredWorld {
  bytes: Bytes;
  summary: T.Summary;
}

/** One world of a file. One that does not open has a problem, and its bytes as they came. */
export type LoadedWorld = { entry: T.LibraryEntry; bytes: Bytes } & (
  | { summary: T.Summary }
  | { summary: null; problem: T.Problem }
);

let campaign: engine.Campaign | undefined;
let reader: [forPlayers: boolean, language: string] = [false, "en"];

/** Frees an object in the engine's memory once `use` has returned or thrown. */
function withFreeing<Owned extends { free(): void }, Result>(
  object: Owned,
  use: (object: Owned) => Result,
) {
  try {
    return use(object);
  } finally {
    object.free();
  }
}

function current(): engine.Campaign {
  if (!campaign) throw JSON.stringify({ code: "gone", values: [] } satisfies T.Problem);
  return campaign;
}

function overview(): T.Overview {
  return JSON.parse(current().overview());
}

function replaceCampaign(next: engine.Campaign): T.Overview {
  campaign?.free();
  campaign = next;
  next.show(...reader);
  return overview();
}

function toStoredWorld(stored: engine.Stored): StoredWorld {
  return withFreeing(stored, ({ bytes, summary }) => ({
    bytes: bytes as Bytes,
    summary: JSON.parse(summary),
  }));
}

function loadWorlds(bundle: engine.WorldBundle): LoadedWorld[] {
  const entries: T.LibraryEntry[] = JSON.parse(bundle.entries());
  return entries.map((entry, index) => {
    try {
      return { entry, ...toStoredWorld(bundle.unpack(index)) };
    } catch (error) {
      if (typeof error !== "string") throw error;
      return {
        entry,
        bytes: bundle.raw(index) as Bytes,
        summary: null,
        problem: JSON.parse(error),
      };
    }
  });
}

function toBundle(worlds: [T.LibraryEntry, Bytes][]): engine.WorldBundle {
  const bundle = new engine.WorldBundle();
  for (const [entry, bytes] of worlds) bundle.pack(JSON.stringify(entry), bytes);
  return bundle;
}

const coreCalls = {
  addPart,

  usualCounts: (): T.Counts => JSON.parse(engine.usual_counts()),
  ...forgeCalls,
  vocabulary: (language: string): Record<string, T.Choice[]> =>
    JSON.parse(engine.vocabulary(language)),
  useLore: (files: [name: string, text: string][]) => engine.use_lore(JSON.stringify(files)),

  unpack: (worlds: [T.LibraryEntry, Bytes][]) => withFreeing(toBundle(worlds), loadWorlds),
  backup(worlds: [T.LibraryEntry, Bytes][], active: string | undefined, now: string) {
    const [text = "", ...leftOut] = withFreeing(toBundle(worlds), (bundle) =>
      bundle.backup(active, now),
    );
    return { text, leftOut };
  },
  /** The file of a world that need not be the open one. */
  fileOf: (stored: Bytes) => withFreeing(engine.Campaign.open(stored), (world) => world.save()),
  renamed: (stored: Bytes, name: string) =>
    withFreeing(engine.Campaign.open(stored), (world) => {
      world.edit(JSON.stringify({ op: "rename_world", name } satisfies T.Edit));
      return toStoredWorld(world.stored());
    }),

  forge: (order: T.ForgeRequest) => replaceCampaign(engine.Campaign.forge(JSON.stringify(order))),
  open: (stored: Bytes) => replaceCampaign(engine.Campaign.open(stored)),
  show(forPlayers: boolean, language: string): T.Overview | null {
    reader = [forPlayers, language];
    engine.set_message_language(language);
    campaign?.show(...reader);
    return campaign ? overview() : null;
  },
  edit(edit: T.Edit): [T.Applied, T.Overview] {
    return [JSON.parse(current().edit(JSON.stringify(edit))), overview()];
  },
  undo: () => (current().undo() ? overview() : null),
  redo: () => (current().redo() ? overview() : null),
  stored: () => toStoredWorld(current().stored()),
  save: () => current().save(),
  drawing: (forPlayers: boolean) => current().drawing(forPlayers),

  search: (query: Partial<T.Query>): T.Listing =>
    JSON.parse(current().search(JSON.stringify(query))),
  facets: (list: T.Collection, kingdom?: string): T.Facet[] =>
    JSON.parse(current().facets(list, kingdom)),
  sheet: (list: T.Collection, id: string): T.Sheet | null => JSON.parse(current().sheet(list, id)),
  names: (text: string): Record<string, string> => JSON.parse(current().names(text)),
  label: (list: T.Collection, id: string) => current().label(list, id),
  dependents: (list: T.Collection, id: string): T.Dependent[] =>
    JSON.parse(current().dependents(list, id)),
  relationGraph: (query: Partial<T.Query>): T.RelationGraph =>
    JSON.parse(current().relation_graph(JSON.stringify(query))),
  relationsAround: (npc: string): T.RelationGraph => JSON.parse(current().relations_around(npc)),
  trends: (): T.Trend[] => JSON.parse(current().trends()),
  news: (): T.News | null => JSON.parse(current().news()),
  unknown: (query: Partial<T.Query>): T.RecordId[] =>
    JSON.parse(current().unknown(JSON.stringify(query))),
  doubted: (): T.DoubtedRecord[] => JSON.parse(current().doubted()),

  ...mapCalls(current),
  ...storyCalls(current),

  dateOfTurn: (turn: number) => current().date_of_turn(turn),
  year: (year: number): T.Year | null => JSON.parse(current().year(year)),
  calendar: (preset: T.CalendarPreset | null): T.Calendar =>
    JSON.parse(current().calendar(JSON.stringify(preset))),
  journey: (order: T.JourneyOrder): T.Log => JSON.parse(current().journey(JSON.stringify(order))),

  roster: (): T.Roster => JSON.parse(current().roster()),
  act: (action: T.PartyAction): T.ActionResult => JSON.parse(current().act(JSON.stringify(action))),
  market: (city: string): T.Market | null => JSON.parse(current().market(city)),
  encounter: (quest: string): T.Encounter => JSON.parse(current().encounter(quest)),
  odds: (encounter: T.Encounter): T.Odds => JSON.parse(current().odds(JSON.stringify(encounter))),
  questOdds: (): T.QuestOdds[] => JSON.parse(current().quest_odds()),
  isBeaten: (quest: string) => current().is_beaten(quest),
  fight: (quest: string, saved: string): T.ResumedFight =>
    JSON.parse(current().fight(quest, saved)),
  recordFight: (saved: string, index: number): T.Edit =>
    JSON.parse(current().record_fight(saved, index)),
};

/** The calls that reach a binding which is `#[on_demand]`. */
const extraCalls = {
  decode: (file: Bytes) => engine.decode(file),
  read: (file: Bytes) =>
    withFreeing(engine.WorldBundle.read(file), (bundle) => ({
      isLibrary: bundle.is_library(),
      active: bundle.active(),
      worlds: loadWorlds(bundle),
    })),

  ...planCalls(current),
  ...tableCalls(current),

  arenaFragment: (quest: string) => current().arena_fragment(quest),
  packReplay: (file: Bytes) => engine.pack_replay(file),
  judge: (token: string, quest: string | undefined, choice: number): [T.Verdict, T.Edit] =>
    JSON.parse(current().judge(token, quest, choice)),

  /** `text` is the bytes that `read` gave back for a map of Azgaar's. */
  forgeFromAzgaar: (text: Bytes, now: string, spareSeed: number) =>
    withFreeing(engine.forge_from_azgaar(text, now, spareSeed), ({ stored, report }) => {
      const entry = { id: "", name: "", createdAt: "", updatedAt: "" };
      const world: LoadedWorld = { entry, ...toStoredWorld(stored) };
      return { world, report };
    }),
  ...importCalls(current),
  export: (format: "html" | "obsidian" | "foundry" | "csv", forPlayers: boolean) =>
    current().export(format, forPlayers) as Bytes,
  draftPrompt: (
    list: T.Collection,
    id: string,
    withSecrets: boolean,
    wish: string,
  ): T.DraftPrompt => JSON.parse(current().draft_prompt(list, id, withSecrets, wish)),
};

export const calls = { ...coreCalls, ...needingExtras(extraCalls) };

export type Calls = typeof calls;
