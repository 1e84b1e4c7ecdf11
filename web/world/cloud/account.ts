// An account's copies of its worlds, in Supabase. Nothing here runs unless the user asks for it.

import { createClient, type PostgrestSingleResponse } from "@supabase/supabase-js";
import { local } from "../../ui/storage.ts";
import { ask } from "../engine/client.ts";
import type { Spine } from "../engine/types.ts";
import type { Bytes } from "../engine/worker.ts";
import { explain } from "../notices.ts";
import * as library from "../store/library.ts";
import { say } from "../words.ts";

const SESSION = "worldforge.account";
const TABLE = "worldforge_worlds";
/** Rows in one request, with and without their worlds. A server may send fewer. */
const [WORLDS_A_PAGE, NAMES_A_PAGE] = [25, 1000];
const TIMEOUT_MS = 120_000;

interface Row {
  world_id: string;
  name: string;
  created_at: string;
  updated_at: string;
  digest: string;
  data: string;
}

export class SignedOut extends Error {}

export class Account {
  readonly #client;

  constructor(url: string, key: string) {
    this.#client = createClient(url, key, {
      auth: { storageKey: SESSION, detectSessionInUrl: false, autoRefreshToken: false },
      global: {
        fetch: (input, init) => fetch(input, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) }),
      },
    });
  }

  async email(): Promise<string | undefined> {
    return (await this.#client.auth.getSession()).data.session?.user.email;
  }

  /** False if the address must be confirmed first. */
  async signUp(email: string, password: string): Promise<boolean> {
    const options = { emailRedirectTo: location.href.replace(/#.*/, "") };
    const { data, error } = await this.#client.auth.signUp({ email, password, options });
    if (error) throw refusal(error);
    return data.session !== null;
  }

  async signIn(email: string, password: string): Promise<void> {
    const { error } = await this.#client.auth.signInWithPassword({ email, password });
    if (error) throw refusal(error);
  }

  /** On this browser only, and even when the server cannot be told. */
  async signOut(): Promise<void> {
    await this.#client.auth.signOut({ scope: "local" });
    local.set(SESSION, null);
  }

  /**
   * Sends each world that differs from its copy, in a request of its own, so a copy is always
   * whole. A copy that is newer than its world, and that this library has never seen, is left alone.
   */
  async upload(): Promise<{ sent: number; same: number; newer: string[] }> {
    const owner_id = await this.#owner();
    const copies = new Map<string, Omit<Row, "data">>();
    for await (const page of this.#pages("world_id, digest, updated_at", NAMES_A_PAGE)) {
      for (const row of page) copies.set(row.world_id, row);
    }
    const cards = library.cards.value.filter(({ summary }) => summary);
    const known = new Set(cards.map(({ summary }) => summary?.digest));
    const tally = { sent: 0, same: 0, newer: [] as string[] };
    for (const { id, name, summary, updatedAt } of cards) {
      const copy = copies.get(id);
      if (copy?.digest === summary?.digest) tally.same++;
      else if (copy && copy.updated_at > updatedAt && !known.has(copy.digest))
        tally.newer.push(name);
      else {
        try {
          await this.#send(owner_id, id);
        } catch (error) {
          const done = { done: tally.sent + tally.same, count: cards.length };
          if (error instanceof Error)
            error.message = `${say("uploadStopped", done)} ${explain(error)}`;
          throw error;
        }
        tally.sent++;
      }
    }
    return tally;
  }

  /** The library changes once, after every copy has arrived. */
  async merge(): Promise<{ added: number; same: number; damaged: string[] }> {
    await this.#owner();
    const arrivals = [];
    for await (const page of this.#pages("*", WORLDS_A_PAGE)) {
      const worlds = page.map(
        ({ world_id, name, created_at, updated_at, data }): [Spine, Bytes] => [
          { id: world_id, name, createdAt: created_at, updatedAt: updated_at },
          new TextEncoder().encode(data),
        ],
      );
      arrivals.push(...(await ask("unpack", worlds)));
    }
    const sound = arrivals.filter(({ summary }) => summary);
    const added = await library.merge(sound);
    const damaged = arrivals.filter(({ summary }) => !summary).map(({ spine }) => spine.name);
    return { added, same: sound.length - added, damaged };
  }

  async deleteCopies(): Promise<void> {
    const owner = await this.#owner();
    await this.#request(() => this.#client.from(TABLE).delete().eq("owner_id", owner));
  }

  async #send(owner_id: string, id: string): Promise<void> {
    const [card, bytes] = (await library.load(id)) ?? [];
    if (!card?.summary) return;
    const row: Row = {
      world_id: id,
      // PostgreSQL's text cannot hold this character. Inside the world's JSON it is escaped.
      name: card.name.replaceAll("\0", ""),
      created_at: card.createdAt,
      updated_at: card.updatedAt,
      digest: card.summary.digest,
      data: new TextDecoder().decode(bytes),
    };
    const options = { onConflict: "owner_id,world_id" };
    await this.#request(() => this.#client.from(TABLE).upsert({ owner_id, ...row }, options));
  }

  async #owner(): Promise<string> {
    const { data, error } = await this.#client.auth.getSession();
    if (error?.status === 0) throw refusal(error);
    if (!data.session) throw new SignedOut(say("cloudExpired"));
    return data.session.user.id;
  }

  /** Until a page is empty, since a short one may only be the server's own limit. */
  async *#pages(columns: string, size: number): AsyncGenerator<Row[]> {
    for (let after = ""; ; ) {
      const next = () =>
        this.#client
          .from(TABLE)
          .select(columns)
          .gt("world_id", after)
          .order("world_id")
          .limit(size);
      const page = (await this.#request(next)) as unknown as Row[];
      const last = page.at(-1);
      if (!last) return;
      yield page;
      after = last.world_id;
    }
  }

  /** A token that the server finds expired is renewed once. */
  async #request<Data>(send: () => PromiseLike<PostgrestSingleResponse<Data>>): Promise<Data> {
    let response = await send();
    if (response.status === 401) {
      const { error } = await this.#client.auth.refreshSession();
      if (error?.status === 0) throw refusal(error);
      if (!error) response = await send();
    }
    if (response.status === 401) {
      await this.signOut();
      throw new SignedOut(say("cloudExpired"));
    }
    if (response.error) throw refusal({ ...response.error, status: response.status });
    return response.data;
  }
}

function refusal({
  status,
  code,
  message,
}: {
  status?: number;
  code?: string;
  message: string;
}): Error {
  if (status === 0) return new Error(say("cloudUnreachable"));
  if (code === "invalid_credentials") return new Error(say("cloudWrongPassword"));
  if (code === "email_not_confirmed") return new Error(say("cloudUnconfirmed"));
  if (code === "PGRST205") return new Error(say("cloudNoTable"));
  return new Error(say("cloudRefused", { cause: message }));
}
