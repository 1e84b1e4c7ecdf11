// The IndexedDB database. A world's bytes are written once under a key of their own, and a card or
// a snapshot points to them, so keeping a snapshot or deleting a world needs no room.

import { signal } from "@preact/signals";
import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import type { Bytes } from "../engine/calls.ts";
import type { LibraryEntry, Summary } from "../engine/types.ts";

const NAME = "worldforge";
const VERSION = 1;
const STORES = ["cards", "bodies", "snapshots", "keepsakes"] as const;

/** A world's entry in the library. */
export interface Card extends LibraryEntry {
  /** The key of the world's bytes in `bodies`. Each save makes a new one. Empty until the first. */
  body: string;
  /** Null for a damaged world, which the engine has never opened. */
  summary: Summary | null;
}

export interface Snapshot {
  card: Card;
  takenAt: string;
  reason: "automatic" | "deleted";
}

/** Everything else that is stored, by key, in the `keepsakes` store. Pictures are data URLs. */
export interface Extras {
  photo: string;
  banner: string;
  lore: [name: string, text: string][];
  /** When the worlds of WorldForge 1.2 were brought in. */
  migrated: string;
  [thumbnail: `thumbnail ${string}`]: string;
  /** By world id: the key of its bytes, while they are in no backup or cloud copy. */
  [unshared: `unshared ${string}`]: string;
}

interface Schema extends DBSchema {
  cards: { key: string; value: Card };
  bodies: { key: string; value: Bytes };
  snapshots: { key: string; value: Snapshot; indexes: { world: string } };
  keepsakes: { key: string; value: Extras[keyof Extras] };
}

export type Transaction = IDBPTransaction<Schema, typeof STORES, "readwrite">;

/** A later release has taken the database over, in another tab. */
export const isUpgradedElsewhere = signal(false);

let opened: Promise<IDBPDatabase<Schema>> | undefined;

export function database(): Promise<IDBPDatabase<Schema>> {
  opened ??= (async () =>
    openDB<Schema>(NAME, VERSION, {
      upgrade(database) {
        database.createObjectStore("cards", { keyPath: "id" });
        database.createObjectStore("bodies");
        database
          .createObjectStore("snapshots", { keyPath: "card.body" })
          .createIndex("world", "card.id");
        database.createObjectStore("keepsakes");
      },
      async blocking() {
        isUpgradedElsewhere.value = true;
        (await opened)?.close();
        opened = undefined;
      },
      // Safari drops the connection of a tab that has been in the background.
      terminated() {
        opened = undefined;
      },
    }))();
  opened.catch(() => {
    opened = undefined;
  });
  return opened;
}

/** Runs `work` in one transaction, and resolves only when that is on the disk. */
export async function atomically<Result>(
  work: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  const tx = (await database()).transaction(STORES, "readwrite", { durability: "strict" });
  try {
    const [result] = await Promise.all([work(tx), tx.done]);
    return result;
  } catch (error) {
    try {
      tx.abort();
    } catch {
      // It has ended already.
    }
    throw tx.error ?? error;
  }
}

export async function getExtra<Key extends keyof Extras>(
  key: Key,
): Promise<Extras[Key] | undefined> {
  return (await (await database()).get("keepsakes", key)) as Extras[Key] | undefined;
}

export async function putExtra<Key extends keyof Extras>(
  key: Key,
  value: Extras[Key] | undefined,
): Promise<void> {
  const stores = await database();
  await (value === undefined
    ? stores.delete("keepsakes", key)
    : stores.put("keepsakes", value, key));
}

/** `randomUUID` needs HTTPS, which a page on the local network lacks. */
export function newKey(): string {
  const bytes = [...crypto.getRandomValues(new Uint8Array(9))];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
