// The library of worlds. Each change is one transaction, and other tabs are told of it.

import { signal } from "@preact/signals";
import type { Spine } from "../engine/types.ts";
import type { Bytes, Parcel } from "../engine/worker.ts";
import { say } from "../words.ts";
import { atomically, type Card, database, newKey, type Transaction } from "./database.ts";
import { destroy, putInBin, retire } from "./snapshots.ts";

/** A world on its way in. */
export interface Newcomer {
  spine: Partial<Spine>;
  bytes: Bytes;
  summary: Card["summary"];
}

/** The most recently changed first. */
export const cards = signal<Card[]>([]);

const tabs = new BroadcastChannel("worldforge");

export async function refresh(): Promise<void> {
  const all = await (await database()).getAll("cards");
  cards.value = all.sort((a, b) => b.updatedAt.localeCompare(a.updatedAt));
}

/** Calls `listener` when another tab may have changed the library. */
export function onChangeElsewhere(listener: () => void): void {
  tabs.addEventListener("message", listener);
  // A tab that was frozen in the background has missed its messages.
  document.addEventListener("visibilitychange", () => document.hidden || listener());
}

export async function change<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
  const result = await atomically(work);
  tabs.postMessage("changed");
  await refresh();
  return result;
}

export function newCard(name: string): Card {
  const now = new Date().toISOString();
  return { id: newKey(), name, createdAt: now, updatedAt: now, body: "", summary: null };
}

async function write(tx: Transaction, card: Card, bytes: Bytes): Promise<Card> {
  const written = { ...card, body: newKey() };
  await tx.objectStore("bodies").put(bytes, written.body);
  await tx.objectStore("cards").put(written);
  return written;
}

/** Dates are compared as text, so all are kept in one form. */
function utc(time = ""): string | undefined {
  return new Date(/^\d{12,}$/.test(time) ? Number(time) : time).toJSON() ?? undefined;
}

/** Adds a world under its own id or, if that is taken, a new one. It never replaces another. */
export async function shelve(tx: Transaction, { spine, bytes, summary }: Newcomer): Promise<Card> {
  const card = newCard(spine.name || summary?.name || say("unnamed"));
  if (spine.id && !(await tx.objectStore("cards").getKey(spine.id))) card.id = spine.id;
  card.createdAt = utc(spine.createdAt) ?? card.createdAt;
  card.updatedAt = utc(spine.updatedAt) ?? card.updatedAt;
  return write(tx, { ...card, summary }, bytes);
}

export function add(world: Newcomer): Promise<Card> {
  return change((tx) => shelve(tx, world));
}

/**
 * Saves over the state that `card` was read from. If another tab has saved or deleted that state
 * since, both survive: this one becomes a new world, with a new id.
 */
export function save(card: Card, { bytes, summary }: Parcel): Promise<Card> {
  return change(async (tx) => {
    const stored = await tx.objectStore("cards").get(card.id);
    const name = card.summary && card.summary.name !== summary.name ? summary.name : card.name;
    if ((stored?.body ?? "") !== card.body) {
      return shelve(tx, { spine: { name: say("conflictName", { name }) }, bytes, summary });
    }
    if (stored) await retire(tx, stored);
    return write(tx, { ...card, name, summary, updatedAt: new Date().toISOString() }, bytes);
  });
}

/** A world's card and bytes, from one moment. Bytes that have gone missing are empty. */
export async function load(id: string): Promise<[Card, Bytes] | undefined> {
  const tx = (await database()).transaction(["cards", "bodies"]);
  const card = await tx.objectStore("cards").get(id);
  return card && [card, sound(await tx.objectStore("bodies").get(card.body))];
}

export async function loadAll(): Promise<[Card, Bytes][]> {
  const tx = (await database()).transaction(["cards", "bodies"]);
  const all = await tx.objectStore("cards").getAll();
  return Promise.all(
    all.map(async (card) => [card, sound(await tx.objectStore("bodies").get(card.body))]),
  );
}

export async function bytesOf({ body }: Card): Promise<Bytes> {
  return sound(await (await database()).get("bodies", body));
}

function sound(bytes: Bytes | undefined): Bytes {
  return bytes instanceof Uint8Array ? bytes : new TextEncoder().encode(String(bytes ?? ""));
}

export function remove(id: string, forGood: boolean): Promise<void> {
  return change(async (tx) => {
    const card = await tx.objectStore("cards").get(id);
    if (!card) return;
    if (!forGood) return putInBin(tx, card);
    await tx.objectStore("cards").delete(id);
    await destroy(tx, card);
  });
}

export function eraseAll(): Promise<unknown> {
  return change((tx) =>
    Promise.all([...tx.objectStoreNames].map((store) => tx.objectStore(store).clear())),
  );
}

export function takeFromBin(card: Card): Promise<void> {
  return change(async (tx) => {
    if (!(await tx.objectStore("snapshots").get(card.body))) return;
    const id = (await tx.objectStore("cards").getKey(card.id)) ? newKey() : card.id;
    await tx.objectStore("snapshots").delete(card.body);
    await tx.objectStore("cards").put({ ...card, id });
  });
}

/** The worlds that it replaces go to the bin, unless the backup holds the very same. */
export function replaceAll(worlds: Newcomer[]): Promise<void> {
  const incoming = new Set(worlds.map(({ spine, summary }) => `${summary?.digest} ${spine.id}`));
  return change(async (tx) => {
    for (const card of await tx.objectStore("cards").getAll()) {
      if (card.summary && incoming.has(`${card.summary.digest} ${card.id}`)) {
        await tx.objectStore("cards").delete(card.id);
        await retire(tx, card);
      } else await putInBin(tx, card);
    }
    for (const world of worlds) await shelve(tx, world);
  });
}

/** Adds each world that the library lacks, and another state of one that it has as a copy. */
export function merge(worlds: Newcomer[]): Promise<number> {
  return change(async (tx) => {
    const own = await tx.objectStore("cards").getAll();
    const ids = new Set(own.map(({ id }) => id));
    // A duplicate has the same bytes as its original, and is still a world of its own.
    const has = ({ spine, summary }: Newcomer) => {
      const name = spine.name || summary?.name || "";
      const names = [name, say("mergedName", { name })];
      const same = own.filter((it) => summary && it.summary?.digest === summary.digest);
      return same.some((it) => it.id === spine.id || names.includes(it.name));
    };
    const lacking = worlds.filter((world) => !has(world));
    for (const { spine, ...world } of lacking) {
      const name = spine.name || world.summary?.name || "";
      const isOtherState = ids.has(spine.id ?? "");
      await shelve(tx, {
        ...world,
        spine: { ...spine, name: isOtherState ? say("mergedName", { name }) : name },
      });
    }
    return lacking.length;
  });
}
