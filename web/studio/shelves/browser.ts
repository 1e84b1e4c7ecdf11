// The shelf of a site with no server. Each run has a worker, and saves after every step.

import type { Progress } from "../../generated/types/studio/Progress.ts";
import { Engine, engine } from "../engine/client.ts";
import { refusalOf, refuse } from "../refused.ts";
import { readerOf } from "./files.ts";
import { refresh, report, runs } from "./news.ts";
import type { Shelf } from "./shelf.ts";

/** How long a tab that has just closed is given to let go of its run. */
const HANDOVER_MS = 1500;

const workers = new Map<string, Engine>();

function tell(lineage: string, change?: Partial<Progress>): void {
  const others = runs.peek().filter((it) => it.lineage !== lineage);
  const quiet = { number: 0, doing: { at: "planning" }, stopping: false, fault: null } as const;
  report(change ? [...others, { lineage, news: [], ...quiet, ...change }] : others);
}

/** Over plain HTTP there are no locks, and the store itself refuses the slower of two tabs. */
async function alone(id: string, work: () => Promise<void>): Promise<void> {
  if (!navigator.locks) return work();
  for (const wait of [0, HANDOVER_MS]) {
    await new Promise((done) => setTimeout(done, wait));
    const take = async (lock: Lock | null) => lock !== null && work().then(() => true);
    if (await navigator.locks.request(`oddforge-studio/${id}`, { ifAvailable: true }, take)) return;
  }
  throw refuse("busy", "another tab is evolving it.");
}

async function run(id: string): Promise<void> {
  const worker = new Engine((step) => tell(id, step));
  workers.set(id, worker);
  tell(id, {});
  const work = () => worker.ask("run", id).finally(() => engine.ask("setRunning", id, false));
  const fault = await alone(id, work).then(() => null, refusalOf);
  worker.end("it has finished");
  workers.delete(id);
  tell(id, fault && fault.cause !== "cancelled" ? { fault } : undefined);
}

/** Nothing is shown to be running until a reload would take it up again. */
async function launch(id: string): Promise<void> {
  await engine.ask("setRunning", id, true);
  void run(id);
}

function needsModel(): never {
  throw refuse("needs_model", "a model's runs need Oddforge on your own machine.");
}

function whenIdle(id: string): void {
  if (workers.has(id)) throw refuse("busy", "it is being evolved. Stop the run, or let it finish.");
}

export async function openBrowser(): Promise<Shelf> {
  // Where a browser allows no storage, the examples can still be played.
  const entries = await engine.ask("entries").catch(() => []);
  for (const { heading, running } of entries) if (running) void run(heading.id);
  const list = async () => (await engine.ask("entries")).map((it) => it.heading);
  const changed = <T>(request: Promise<T>) => request.finally(refresh);
  return {
    ...readerOf((id) => ({ id })),
    model: null,
    list,
    async start(start) {
      if (start.written_in) needsModel();
      const id = await engine.ask("begin", start);
      await launch(id);
      return id;
    },
    admit: (file) => changed(engine.ask("admit", file)),
    async order(id, order) {
      whenIdle(id);
      const startsWork = ["grow", "choose", "edit", "resume"].includes(order.do);
      if (startsWork && (await list()).some((it) => it.id === id && it.by_model)) needsModel();
      await engine.ask("order", id, order);
      if (startsWork) await launch(id);
      else
        report(
          runs.peek().filter((it) => it.lineage !== id),
          true,
        );
    },
    cancel: async (id) => workers.get(id)?.end(refuse("cancelled", "it was stopped.")),
    async remove(id) {
      whenIdle(id);
      await changed(engine.ask("remove", id));
    },
    search: (query) => engine.ask("search", query),
    archiveFile: () => engine.ask("archiveFile"),
    merge: (name, text) => changed(engine.ask("merge", name, text)),
  };
}
