// The shelf of the local server, whose runs go on without the page.

import type { Version } from "../../generated/types/evolve/Version.ts";
import type { Progress } from "../../generated/types/studio/Progress.ts";
import { Refused, refuse } from "../refused.ts";
import { say } from "../words.ts";
import { report } from "./news.ts";
import type { Shelf } from "./shelf.ts";

/** Milliseconds between looks at the runs: while there is one, and while there is none. */
const PULSE = { busy: 400, idle: 4000 };

async function send(method: string, path: string, body?: string): Promise<Response> {
  const headers = body === undefined ? {} : { headers: { "content-type": "application/json" } };
  const response = await fetch(`../api/${path}`, { method, body, ...headers }).catch(() => {
    throw new Error(say("noAnswer"));
  });
  if (response.ok) return response;
  const isOurs = response.headers.get("content-type") === "application/json";
  throw isOurs ? new Refused(await response.json()) : refuse("failed", await response.text());
}

const get = async (path: string) => (await send("GET", path)).json();
const text = async (path: string) => (await send("GET", path)).text();
const post = async (path: string, body: string) => (await send("POST", path, body)).json();
const lineage = (id: string) => `lineages/${encodeURIComponent(id)}`;

let timer: ReturnType<typeof setTimeout>;
let looks = 0;
let isChanged = false;

async function watch(): Promise<void> {
  clearTimeout(timer);
  const look = ++looks;
  // A server that has stopped has no runs, and whatever is asked of it next says so.
  const latest: Progress[] = await get("runs").catch(() => []);
  if (look !== looks) return;
  report(latest, isChanged);
  isChanged = false;
  timer = setTimeout(watch, latest.some((it) => !it.fault) ? PULSE.busy : PULSE.idle);
}

async function change<T>(request: Promise<T>): Promise<T> {
  try {
    return await request;
  } finally {
    isChanged = true;
    await watch();
  }
}

/** A static host has a file at `api/studio` that says `null`. */
export async function openServer(): Promise<Shelf | undefined> {
  const about: { model: string | null } | null = await get("studio").catch(() => null);
  if (!about) return;
  await watch();
  // Coming back from a terminal does not always hide the page.
  addEventListener("focus", () => void change(Promise.resolve()));
  const versions = new Map<string, Version>();
  return {
    model: about.model,
    inspect: (html) => post("checks", html),
    picture: (version) => get(`versions/${encodeURIComponent(version)}/picture`),
    list: () => get("lineages"),
    outline: (id) => get(`${lineage(id)}/outline`),
    async version(id, number) {
      const name = `${id}-v${number}`;
      const version = versions.get(name) ?? (await get(`versions/${encodeURIComponent(name)}`));
      versions.set(name, version);
      return version;
    },
    file: (id) => text(`${lineage(id)}/file`),
    start: (start) => change(post("lineages", JSON.stringify(start))),
    admit: (file) => change(post("imports", file)),
    order: (id, order) => change(post(`${lineage(id)}/orders`, JSON.stringify(order))),
    cancel: (id) => change(post(`${lineage(id)}/cancel`, "")),
    remove: async (id) => void (await change(send("DELETE", lineage(id)))),
    search: (query) => post("archive/search", JSON.stringify(query)),
    archiveFile: () => text("archive/file"),
    merge: (name, text) => change(post("archive/file", JSON.stringify({ name, text }))),
  };
}
