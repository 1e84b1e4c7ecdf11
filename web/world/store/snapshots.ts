// Earlier states of each world, and the bin.

import { atomically, type Card, database, type Snapshot, type Transaction } from "./database.ts";

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
/** A save keeps the state before it when the last snapshot is older than this. */
const SNAPSHOT_INTERVAL = 10 * MINUTE;
const LATEST_KEPT = 5;
/** Besides the latest, the last snapshot of each of this many earlier days is kept. */
const DAYS_KEPT = 7;
export const BIN_DAYS = 30;

function latestFirst(snapshots: Snapshot[]): Snapshot[] {
  return snapshots.toSorted((a, b) => b.takenAt.localeCompare(a.takenAt));
}

function age({ takenAt }: Snapshot): number {
  return Date.now() - Date.parse(takenAt);
}

async function automaticSnapshots(tx: Transaction, world: string): Promise<Snapshot[]> {
  const all = await tx.objectStore("snapshots").index("world").getAll(world);
  return latestFirst(all.filter(({ reason }) => reason === "automatic"));
}

async function drop(tx: Transaction, { body }: Card): Promise<void> {
  await tx.objectStore("snapshots").delete(body);
  await tx.objectStore("bodies").delete(body);
}

/**
 * Called when a save replaces `card`'s bytes. Keeps them as a snapshot if one is due, and thins out
 * old snapshots.
 */
export async function snapshotOrDrop(tx: Transaction, card: Card): Promise<void> {
  const earlier = await automaticSnapshots(tx, card.id);
  if (earlier[0] && Math.abs(age(earlier[0])) < SNAPSHOT_INTERVAL) return drop(tx, card);
  await tx
    .objectStore("snapshots")
    .put({ card, takenAt: new Date().toISOString(), reason: "automatic" });
  const days = new Set<string>();
  for (const snapshot of earlier.slice(LATEST_KEPT - 1)) {
    const day = snapshot.takenAt.slice(0, 10);
    if (days.has(day) || days.size >= DAYS_KEPT) await drop(tx, snapshot.card);
    else days.add(day);
  }
}

export async function putInBin(tx: Transaction, card: Card): Promise<void> {
  await tx.objectStore("cards").delete(card.id);
  await tx
    .objectStore("snapshots")
    .put({ card, takenAt: new Date().toISOString(), reason: "deleted" });
}

/** Removes one state of a world and, if the world has left the library, all that was kept of it. */
export async function destroy(tx: Transaction, card: Card): Promise<void> {
  await drop(tx, card);
  if (await tx.objectStore("cards").get(card.id)) return;
  for (const snapshot of await automaticSnapshots(tx, card.id)) await drop(tx, snapshot.card);
  await tx.objectStore("keepsakes").delete(`thumbnail ${card.id}`);
  await tx.objectStore("keepsakes").delete(`unshared ${card.id}`);
}

export async function snapshotsOf(world: string): Promise<Snapshot[]> {
  const all = await (await database()).getAllFromIndex("snapshots", "world", world);
  return latestFirst(all.filter(({ reason }) => reason === "automatic"));
}

export async function bin(): Promise<Snapshot[]> {
  const all = await (await database()).getAll("snapshots");
  return latestFirst(all.filter(({ reason }) => reason === "deleted"));
}

export async function emptyOldBin(): Promise<void> {
  const old = (await bin()).filter((snapshot) => age(snapshot) > BIN_DAYS * DAY);
  for (const { card } of old) {
    await atomically(async (tx) => {
      if (await tx.objectStore("snapshots").get(card.body)) await destroy(tx, card);
    });
  }
}
