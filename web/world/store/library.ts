// The library of worlds. Each change is one transaction, and other tabs are told of it.

import { signal } from "@preact/signals";
import type { Bytes, StoredWorld } from "../engine/calls.ts";
import type { LibraryEntry } from "../engine/types.ts";
import { say } from "../words.ts";
import { digestsOf, familyOf, type State, siblingId } from "./ancestry.ts";
import { atomically, type Card, database, newKey, type Transaction } from "./database.ts";
import { destroy, putInBin, snapshotOrDrop } from "./snapshots.ts";

/** A world that is about to be added to the library. */
export interface IncomingWorld {
  entry: Partial<LibraryEntry>;
  bytes: Bytes;
  summary: Card["summary"];
}

/** One step of a merge: a world to add, or a later state of the one that it `replaces`. */
export interface MergeStep {
  world: IncomingWorld;
  replaces?: Card;
}

/** Every world's card, the most recently changed first. */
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

/** Runs `work` in one transaction, then refreshes `cards` here and in the other tabs. */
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

/** A damaged world has no digest, and so matches no other state. */
export function stateOf(
  { id = "", history = [] }: Partial<LibraryEntry>,
  summary: Card["summary"],
): State {
  return { id, history, digest: summary?.digest ?? "" };
}

async function write(tx: Transaction, card: Card, bytes: Bytes): Promise<Card> {
  const written = { ...card, body: newKey() };
  await tx.objectStore("bodies").put(bytes, written.body);
  await tx.objectStore("cards").put(written);
  return written;
}

/** Dates are compared as text, so all are kept in one form. */
function toIsoDate(time = ""): string | undefined {
  return new Date(/^\d{12,}$/.test(time) ? Number(time) : time).toJSON() ?? undefined;
}

/** Adds a world under its own id or, if that is taken, a new one. It never replaces another. */
export async function insertWorld(
  tx: Transaction,
  { entry, bytes, summary }: IncomingWorld,
): Promise<Card> {
  const card = newCard(entry.name || summary?.name || say("unnamed"));
  if (entry.id && !(await tx.objectStore("cards").getKey(entry.id))) card.id = entry.id;
  card.createdAt = toIsoDate(entry.createdAt) ?? card.createdAt;
  card.updatedAt = toIsoDate(entry.updatedAt) ?? card.updatedAt;
  if (entry.history?.length) card.history = entry.history;
  return write(tx, { ...card, summary }, bytes);
}

export function add(world: IncomingWorld): Promise<Card> {
  return change((tx) => insertWorld(tx, world));
}

/** The name in the library follows the world's own name only when that changes. */
function nameAfter(card: Card, next: Card["summary"]): string {
  return card.summary && next && card.summary.name !== next.name ? next.name : card.name;
}

/**
 * Saves over the state that `card` was read from. If another tab has saved or deleted that state
 * since, both survive: this one becomes a new world, with a new id.
 */
export function save(card: Card, { bytes, summary }: StoredWorld): Promise<Card> {
  return change(async (tx) => {
    const stored = await tx.objectStore("cards").get(card.id);
    const name = nameAfter(card, summary);
    if ((stored?.body ?? "") !== card.body) {
      return insertWorld(tx, { entry: { name: say("conflictName", { name }) }, bytes, summary });
    }
    const next = { ...card, name, summary, updatedAt: new Date().toISOString() };
    const extras = tx.objectStore("keepsakes");
    // Only a state that another library may hold joins the history, which keeps it short.
    if (stored?.summary && (await extras.get(`unshared ${card.id}`)) !== stored.body)
      next.history = digestsOf(stateOf(stored, stored.summary));
    if (stored) await snapshotOrDrop(tx, stored);
    const written = await write(tx, next, bytes);
    await extras.put(written.body, `unshared ${card.id}`);
    return written;
  });
}

/** A world's card and bytes, from one moment. Bytes that have gone missing are empty. */
export async function load(id: string): Promise<[Card, Bytes] | undefined> {
  const tx = (await database()).transaction(["cards", "bodies"]);
  const card = await tx.objectStore("cards").get(id);
  return card && [card, asBytes(await tx.objectStore("bodies").get(card.body))];
}

export async function loadAll(): Promise<[Card, Bytes][]> {
  const tx = (await database()).transaction(["cards", "bodies"]);
  const all = await tx.objectStore("cards").getAll();
  return Promise.all(
    all.map(async (card) => [card, asBytes(await tx.objectStore("bodies").get(card.body))]),
  );
}

/** Loads one world, or all, for a backup or an upload, and marks their states as shared. */
export function loadToShare(id?: string): Promise<[Card, Bytes][]> {
  return atomically(async (tx) => {
    const load = async (card: Card): Promise<[Card, Bytes]> => {
      await tx.objectStore("keepsakes").delete(`unshared ${card.id}`);
      return [card, asBytes(await tx.objectStore("bodies").get(card.body))];
    };
    return Promise.all((await tx.objectStore("cards").getAll(id)).map(load));
  });
}

export async function bytesOf({ body }: Card): Promise<Bytes> {
  return asBytes(await (await database()).get("bodies", body));
}

function asBytes(bytes: Bytes | undefined): Bytes {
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

/** Replaces the library. The old worlds go to the bin, unless the backup has the same state. */
export function replaceAll(worlds: IncomingWorld[]): Promise<void> {
  const incoming = new Set(worlds.map(({ entry, summary }) => `${summary?.digest} ${entry.id}`));
  return change(async (tx) => {
    for (const card of await tx.objectStore("cards").getAll()) {
      if (card.summary && incoming.has(`${card.summary.digest} ${card.id}`)) {
        await tx.objectStore("cards").delete(card.id);
        await snapshotOrDrop(tx, card);
      } else await putInBin(tx, card);
    }
    for (const world of worlds) await insertWorld(tx, world);
  });
}

/**
 * Applies all the steps of a merge, or none. A replaced state goes to the bin. If a world was
 * changed or deleted after the merge was planned, the incoming one is added beside it instead.
 */
export function merge(steps: MergeStep[]): Promise<{ added: number; updated: number }> {
  return change(async (tx) => {
    let updated = 0;
    for (const { world, replaces } of steps) {
      const current = replaces && (await tx.objectStore("cards").get(replaces.id));
      if (current && current.body === replaces?.body) {
        await putInBin(tx, current);
        const { id, createdAt } = current;
        const name = nameAfter(current, world.summary);
        await insertWorld(tx, { ...world, entry: { ...world.entry, id, name, createdAt } });
        updated++;
      } else await addBeside(tx, world);
    }
    return { added: steps.length - updated, updated };
  });
}

/** Adds a world. Another version of one in the library gets a sibling id and a "(merged)" name. */
async function addBeside(tx: Transaction, world: IncomingWorld): Promise<void> {
  const { id = "", name: given } = world.entry;
  const name = given || world.summary?.name || "";
  const store = tx.objectStore("cards");
  const [holder, first] = [await store.get(id), await store.get(familyOf(id))];
  const entry = {
    ...world.entry,
    id: holder ? siblingId(id, newKey()) : id,
    name: holder || first?.name === name ? say("mergedName", { name }) : name,
  };
  await insertWorld(tx, { ...world, entry });
}
