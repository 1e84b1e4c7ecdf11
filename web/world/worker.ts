// Holds the open world in the Rust engine, off the page's thread.

import type { Collection } from "../generated/types/world/Collection.ts";
import type { Counts } from "../generated/types/world/Counts.ts";
import type { Edit } from "../generated/types/world/Edit.ts";
import type { Entry } from "../generated/types/world/Entry.ts";
import type { Order } from "../generated/types/world/Order.ts";
import type { Overview } from "../generated/types/world/Overview.ts";
import init, { Campaign, prepare, usual_counts } from "../generated/wasm/world.js";
import url from "../generated/wasm/world_bg.wasm?url";

let campaign: Campaign | undefined;

function current(): Campaign {
  if (!campaign) throw new Error("no world is open.");
  return campaign;
}

function replace(next: Campaign): Overview {
  campaign?.free();
  campaign = next;
  return JSON.parse(next.overview());
}

const calls = {
  usualCounts: (): Counts => JSON.parse(usual_counts()),
  forge: (order: Order) => replace(Campaign.forge(JSON.stringify(order))),
  open: (file: Uint8Array) => replace(Campaign.open(file)),
  edit(edit: Edit): Overview {
    current().edit(JSON.stringify(edit));
    return JSON.parse(current().overview());
  },
  search: (list: Collection, query: string, most: number): Entry[] =>
    JSON.parse(current().search(list, query, most)),
  entry: (anchor: string): Entry | null => JSON.parse(current().entry(anchor)),
  save: () => current().save(),
  gazetteer: (forPlayers: boolean) => current().gazetteer(forPlayers),
};

export type Calls = typeof calls;
export type Request = { id: number; name: keyof Calls; values: unknown[] };
export type Reply = { id: number; result: unknown } | { id: number; error: string };

const ready = init({ module_or_path: url }).then(prepare);

addEventListener("message", async ({ data: { id, name, values } }: MessageEvent<Request>) => {
  try {
    await ready;
    postMessage({ id, result: Reflect.apply(calls[name], calls, values) } satisfies Reply);
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    postMessage({ id, error: cause } satisfies Reply);
  }
});
