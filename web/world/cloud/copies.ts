// An account's copies of its worlds. A statement moves one world at most: Supabase gives it 8 seconds,
// and a world may be several megabytes.

import type { LoadedWorld } from "../engine/calls.ts";
import { ask } from "../engine/client.ts";
import { compareWithLibrary, mergeWorlds } from "../merge.tsx";
import { errorMessage } from "../notices.ts";
import { compare, isLater, type State, siblingId } from "../store/ancestry.ts";
import { newKey } from "../store/database.ts";
import * as library from "../store/library.ts";
import { say } from "../words.ts";
import type { Account } from "./account.ts";
import { CloudError, STATEMENT_TIMEOUT, UNIQUE_VIOLATION } from "./errors.ts";

/** The number of rows asked for. A server may send fewer. */
const ROWS_PER_PAGE = 1000;
/** Worlds are fetched in parallel, so that many small ones are not slowed by round trips. */
const FETCHES_AT_ONCE = 6;

interface Row {
  world_id: string;
  name: string;
  created_at: string;
  updated_at: string;
  /** The digest of `data`, then the world's history, between spaces. */
  digest: string;
  data: string;
}

/** A row without its `data`. */
interface Copy extends State {
  name: string;
  updatedAt: string;
}

function copyOf(row: Omit<Row, "created_at" | "data">): Copy {
  const [digest = "", ...history] = row.digest.split(" ");
  return { id: row.world_id, digest, history, name: row.name, updatedAt: row.updated_at };
}

/** Reads until a page is empty, since a short one may only be the server's own limit. */
async function list(account: Account): Promise<Copy[]> {
  const copies: Copy[] = [];
  for (;;) {
    const page = await account.request(() =>
      account.worlds
        .select("world_id, name, digest, updated_at")
        .gt("world_id", copies.at(-1)?.id ?? "")
        .order("world_id")
        .limit(ROWS_PER_PAGE),
    );
    if (page.length === 0) return copies;
    copies.push(...page.map(copyOf));
  }
}

/** The copies that the library lacks, and how many it has, as they are or in a later state. */
function splitByLibrary(copies: Copy[]) {
  const relations = compareWithLibrary(copies).map(({ is }) => is);
  const count = (wanted: string) => relations.filter((is) => is === wanted).length;
  const lacking = copies.filter((_, at) => relations[at] === "later" || relations[at] === "new");
  return { lacking, same: count("same"), earlier: count("earlier") };
}

function isTooLarge(error: unknown): boolean {
  if (!(error instanceof CloudError)) return false;
  return error.failure.code === STATEMENT_TIMEOUT || error.failure.status === 413;
}

/**
 * Writes the world `id` to a new row, or over an earlier state of itself. False if another device
 * has written that row since it was listed, in which case nothing is written.
 */
async function send(account: Account, id: string, to: { newRow: string } | Copy): Promise<boolean> {
  const [[card, bytes] = []] = await library.loadToShare(id);
  if (!card?.summary) return false;
  const state = library.stateOf(card, card.summary);
  const row: Omit<Row, "world_id"> = {
    // PostgreSQL's text cannot hold this character. Inside the world's JSON it is escaped.
    name: card.name.replaceAll("\0", ""),
    created_at: card.createdAt,
    updated_at: card.updatedAt,
    digest: [state.digest, ...state.history].join(" "),
    data: new TextDecoder().decode(bytes),
  };
  const owner_id = await account.owner();
  if ("newRow" in to) {
    try {
      await account.request(() => account.worlds.insert({ owner_id, world_id: to.newRow, ...row }));
      return true;
    } catch (error) {
      if (error instanceof CloudError && error.failure.code === UNIQUE_VIOLATION) return false;
      throw error;
    }
  }
  // Another tab may have restored an earlier state since the upload began.
  if (!isLater(state, to)) return false;
  const written = await account.request(() =>
    account.worlds
      .update(row)
      .match({ owner_id, world_id: to.id, updated_at: to.updatedAt })
      .like("digest", `${to.digest}*`)
      .select("world_id"),
  );
  return written.length > 0;
}

/**
 * Sends each world that the account lacks, or has an earlier state of. A world that was played on
 * both sides gets a second row. The lists are of the names of worlds.
 */
export async function upload(account: Account) {
  await account.owner();
  const copies = await list(account);
  const cards = library.cards.value.filter(({ summary }) => summary);
  const states = cards.map((card) => library.stateOf(card, card.summary));
  const relations = compare(states, copies);
  const ids = new Set(copies.map(({ id }) => id));
  const unseen = new Set(splitByLibrary(copies).lacking);
  const [newer, forked, tooLarge] = [[] as string[], [] as string[], [] as string[]];
  let [sent, same] = [0, 0];
  for (const [index, { id, name }] of cards.entries()) {
    const relation = relations[index];
    if (relation?.is === "same" || relation?.is === "earlier") {
      if (unseen.has(relation.held)) newer.push(name);
      else same++;
      continue;
    }
    const isFork = relation?.is === "new" && ids.has(id);
    const newRow = isFork ? siblingId(id, newKey()) : id;
    try {
      if (await send(account, id, relation?.is === "later" ? relation.held : { newRow })) {
        sent++;
        if (isFork) forked.push(name);
      } else newer.push(name);
    } catch (error) {
      const stopped = say("uploadStopped", { done: sent + same, count: cards.length });
      if (!isTooLarge(error)) throw new Error(`${stopped} ${errorMessage(error)}`);
      tooLarge.push(name);
    }
  }
  return { sent, same, newer, forked, tooLarge };
}

/** Downloads one world. The list is empty if the row was deleted after it was listed. */
async function fetchWorld(account: Account, id: string): Promise<LoadedWorld[]> {
  const [row]: Row[] = await account.request(() => account.worlds.select("*").eq("world_id", id));
  if (!row) return [];
  const { name, updatedAt, history } = copyOf(row);
  const entry = { id, name, createdAt: row.created_at, updatedAt, history };
  return ask("unpack", [[entry, new TextEncoder().encode(row.data)]]);
}

/** Fetches only the states that the library lacks, and changes it once, after all have arrived. */
export async function merge(account: Account) {
  await account.owner();
  const copies = await list(account);
  const { lacking, same, earlier } = splitByLibrary(copies);
  const [arrivals, tooLarge] = [[] as LoadedWorld[], [] as string[]];
  const fetchUnlessTooLarge = ({ id, name }: Copy) =>
    fetchWorld(account, id).catch((error) => {
      if (!isTooLarge(error)) throw error;
      tooLarge.push(name);
      return [];
    });
  for (let start = 0; start < lacking.length; start += FETCHES_AT_ONCE) {
    const batch = lacking.slice(start, start + FETCHES_AT_ONCE);
    arrivals.push(...(await Promise.all(batch.map(fetchUnlessTooLarge))).flat());
  }
  const done = await mergeWorlds(arrivals.filter(({ summary }) => summary));
  return {
    tally: done && { ...done, same: done.same + same, earlier: done.earlier + earlier },
    damaged: arrivals.filter(({ summary }) => !summary).map(({ entry }) => entry.name),
    tooLarge,
  };
}

export async function deleteAll(account: Account): Promise<void> {
  const owner = await account.owner();
  await account.request(() => account.worlds.delete().eq("owner_id", owner));
}
