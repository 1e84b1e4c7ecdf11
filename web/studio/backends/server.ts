// The back end of the local server, whose runs go on without the page.

import type { Version } from "../../generated/types/evolve/Version.ts";
import type { Progress } from "../../generated/types/studio/Progress.ts";
import { withdraw } from "../parts/notices.tsx";
import { refuse } from "../refusal.ts";
import { say } from "../words.ts";
import type { Backend } from "./backend.ts";
import { refresh, reportRuns } from "./updates.ts";

/** The time between requests for the runs: while one is under way, and while none is. */
const POLL_MS = { busy: 400, idle: 4000 };

/** What was said of each request that the server has left unanswered since it last answered. */
const unanswered = new Set<string>();

async function send(method: string, path: string, body?: string): Promise<Response> {
  const headers = body === undefined ? {} : { headers: { "content-type": "application/json" } };
  const response = await fetch(`../api/${path}`, { method, body, ...headers }).catch(() => {
    unanswered.add(say("noAnswer"));
    throw new Error(say("noAnswer"));
  });
  if (unanswered.size > 0) {
    withdraw(({ message }) => unanswered.has(message));
    unanswered.clear();
    refresh();
  }
  if (response.ok) return response;
  const isOurs = response.headers.get("content-type") === "application/json";
  throw isOurs ? await response.json() : refuse("failed", await response.text());
}

const get = async (path: string) => (await send("GET", path)).json();
const text = async (path: string) => (await send("GET", path)).text();
const post = async (path: string, body: string) => (await send("POST", path, body)).json();
const lineage = (id: string) => `lineages/${encodeURIComponent(id)}`;
const runOf = (version: string) => `versions/${encodeURIComponent(version)}/run`;

let timer: ReturnType<typeof setTimeout>;
let polls = 0;
let isChanged = false;

async function pollRuns(): Promise<void> {
  clearTimeout(timer);
  const poll = ++polls;
  // A server that has stopped has no runs. The next request that the user makes will show the
  // error.
  const latest: Progress[] = await get("runs").catch(() => []);
  if (poll !== polls) return;
  reportRuns(latest, isChanged);
  isChanged = false;
  timer = setTimeout(pollRuns, latest.some((it) => !it.fault) ? POLL_MS.busy : POLL_MS.idle);
}

async function change<T>(request: Promise<T>): Promise<T> {
  try {
    return await request;
  } finally {
    isChanged = true;
    await pollRuns();
  }
}

/** A static host has a file at `api/studio` that says `null`. */
export async function openServer(): Promise<Backend | undefined> {
  const about: { model: string | null } | null = await get("studio").catch(() => null);
  if (!about) return;
  await pollRuns();
  // A command in a terminal may have changed the store, even if the page was never hidden.
  addEventListener("focus", () => void change(Promise.resolve()));
  const versions = new Map<string, Version>();
  return {
    model: about.model,
    inspect: (html) => post("checks", html),
    picture: (version) => get(`versions/${encodeURIComponent(version)}/picture`),
    sandboxed: async (source) => (await post("frames", source)) as string,
    prompt: (id) => get(`${lineage(id)}/prompt`),
    reply: (id, prompt, text) =>
      change(post(`${lineage(id)}/reply`, JSON.stringify({ prompt, text }))),
    runs: {
      read: (version) => get(runOf(version)),
      keep: (version, run) => post(runOf(version), run),
      remove: (version) => send("DELETE", runOf(version)),
    },
    list: () => get("lineages"),
    overview: (id) => get(`${lineage(id)}/outline`),
    async version(id, number) {
      const name = `${id}-v${number}`;
      const version = versions.get(name) ?? (await get(`versions/${encodeURIComponent(name)}`));
      versions.set(name, version);
      return version;
    },
    file: (id) => text(`${lineage(id)}/file`),
    start: (start) => change(post("lineages", JSON.stringify(start))),
    importLineage: (file) => change(post("imports", file)),
    order: (id, order) => change(post(`${lineage(id)}/orders`, JSON.stringify(order))),
    cancel: (id) => change(post(`${lineage(id)}/cancel`, "")),
    remove: async (id) => void (await change(send("DELETE", lineage(id)))),
    search: (query) => post("archive/search", JSON.stringify(query)),
    archiveFile: () => text("archive/file"),
    merge: (name, text) => change(post("archive/file", JSON.stringify({ name, text }))),
  };
}
