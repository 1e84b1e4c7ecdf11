// Holds the open world in the Rust engine, off the page's thread.

import init, * as engine from "../../generated/wasm/world.js";
import { annexCalls, startAnnex, tellAnnex } from "./annex.ts";
import { type Bytes, borrow } from "./lending.ts";
import type * as T from "./types.ts";

export type { Bytes };

/** A world ready to be stored. */
export interface Parcel {
  bytes: Bytes;
  summary: T.Summary;
}

/** One world of a file. One that does not open has a problem, and its bytes as they came. */
export type Arrival = { spine: T.Spine; bytes: Bytes } & (
  | { summary: T.Summary }
  | { summary: null; problem: T.Problem }
);

let campaign: engine.Campaign | undefined;
let reader: [forPlayers: boolean, language: string] = [false, "en"];
/** The lore files that the annex has yet to learn. */
let newLore: string | undefined;

function current(): engine.Campaign {
  if (!campaign) throw JSON.stringify({ code: "gone", values: [] } satisfies T.Problem);
  return campaign;
}

function overview(): T.Overview {
  return JSON.parse(current().overview());
}

function replace(next: engine.Campaign): T.Overview {
  campaign?.free();
  campaign = next;
  next.show(...reader);
  return overview();
}

function parcel(stored: engine.Stored): Parcel {
  return borrow(stored, ({ bytes, summary }) => ({
    bytes: bytes as Bytes,
    summary: JSON.parse(summary),
  }));
}

function arrivals(crate: engine.Crate): Arrival[] {
  const spines: T.Spine[] = JSON.parse(crate.spines());
  return spines.map((spine, index) => {
    try {
      return { spine, ...parcel(crate.unpack(index)) };
    } catch (error) {
      if (typeof error !== "string") throw error;
      return { spine, bytes: crate.raw(index) as Bytes, summary: null, problem: JSON.parse(error) };
    }
  });
}

function packed(worlds: [T.Spine, Bytes][]): engine.Crate {
  const crate = new engine.Crate();
  for (const [spine, bytes] of worlds) crate.pack(JSON.stringify(spine), bytes);
  return crate;
}

const calls = {
  usualCounts: (): T.Counts => JSON.parse(engine.usual_counts()),
  vocabulary: (language: string): Record<string, T.Choice[]> =>
    JSON.parse(engine.vocabulary(language)),
  decode: (file: Bytes) => engine.decode(file),
  useLore(files: [name: string, text: string][]) {
    engine.use_lore(JSON.stringify(files));
    newLore = JSON.stringify(files);
  },

  read: (file: Bytes) =>
    borrow(engine.Crate.read(file), (crate) => ({
      isLibrary: crate.is_library(),
      active: crate.active(),
      worlds: arrivals(crate),
    })),
  unpack: (worlds: [T.Spine, Bytes][]) => borrow(packed(worlds), arrivals),
  backup(worlds: [T.Spine, Bytes][], active: string | undefined, now: string) {
    const [text = "", ...leftOut] = borrow(packed(worlds), (crate) => crate.backup(active, now));
    return { text, leftOut };
  },
  /** The file of a world that need not be the open one. */
  fileOf: (stored: Bytes) => borrow(engine.Campaign.open(stored), (world) => world.save()),
  renamed: (stored: Bytes, name: string) =>
    borrow(engine.Campaign.open(stored), (world) => {
      world.edit(JSON.stringify({ op: "rename_world", name } satisfies T.Edit));
      return parcel(world.stored());
    }),

  forge: (order: T.Order) => replace(engine.Campaign.forge(JSON.stringify(order))),
  open: (file: Bytes) => replace(engine.Campaign.open(file)),
  show(forPlayers: boolean, language: string): T.Overview | null {
    reader = [forPlayers, language];
    campaign?.show(...reader);
    return campaign ? overview() : null;
  },
  edit(edit: T.Edit): [T.Applied, T.Overview] {
    return [JSON.parse(current().edit(JSON.stringify(edit))), overview()];
  },
  undo: () => (current().undo() ? overview() : null),
  redo: () => (current().redo() ? overview() : null),
  stored: () => parcel(current().stored()),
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
  web: (query: Partial<T.Query>): T.Web => JSON.parse(current().web(JSON.stringify(query))),
  webAround: (npc: string): T.Web => JSON.parse(current().web_around(npc)),
  trends: (): T.Trend[] => JSON.parse(current().trends()),
  news: (): T.News | null => JSON.parse(current().news()),
  unknown: (query: Partial<T.Query>): T.RecordId[] =>
    JSON.parse(current().unknown(JSON.stringify(query))),
  doubted: (): T.Doubted[] => JSON.parse(current().doubted()),
  chart: (): T.Chart => JSON.parse(current().chart()),
  site: (x: number, y: number): T.Site | null => JSON.parse(current().site(x, y)),
  trail: (from: string, to: string): T.Trail | null => JSON.parse(current().trail(from, to)),
};

const further = annexCalls(current);

export type Calls = typeof calls;
export type AnnexCalls = typeof further;
export type Request = { id: number; values: unknown[] } & (
  | { name: keyof Calls }
  | { annex: keyof AnnexCalls }
);
/** A module's code, which comes before any request to it. */
export type Code = { module: "engine" | "annex"; code: ArrayBuffer };
/** A `problem` is the engine's own refusal. A `crash` leaves it unusable. */
export type Reply = { id: number } & (
  | { result: unknown }
  | { problem: T.Problem }
  | { crash: string }
);

const ready: Partial<Record<Code["module"], Promise<unknown>>> = {};

async function answer(request: Request): Promise<unknown> {
  await ready.engine;
  if ("name" in request) return Reflect.apply(calls[request.name], calls, request.values);
  await ready.annex;
  tellAnnex(reader[1], newLore);
  newLore = undefined;
  return Reflect.apply(further[request.annex], further, request.values);
}

addEventListener("message", async ({ data }: MessageEvent<Code | Request>) => {
  if ("code" in data) {
    const options = { module_or_path: data.code };
    ready[data.module] =
      data.module === "annex" ? startAnnex(options) : init(options).then(engine.prepare);
    return;
  }
  const { id } = data;
  try {
    postMessage({ id, result: await answer(data) } satisfies Reply);
  } catch (error) {
    const failure =
      typeof error === "string" ? { problem: JSON.parse(error) } : { crash: String(error) };
    postMessage({ id, ...failure } satisfies Reply);
  }
});
