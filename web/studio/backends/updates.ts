// Signals that tell the screens when the back end's store has changed, and what its runs are doing.

import { batch, signal } from "@preact/signals";
import type { Progress } from "../../generated/types/studio/Progress.ts";
import { withdraw } from "../parts/notices.tsx";

/** A run. In a browser, it also counts the playtests of its stage that are done, and all of them. */
export type Run = Progress & { playtests?: [done: number, all: number] };

/** Rises whenever what is stored may have changed. */
export const edition = signal(0);

/** The runs that are under way, and those that ended in a fault. */
export const runs = signal<Run[]>([]);

export function refresh(): void {
  edition.value = edition.peek() + 1;
}

/**
 * Shows the latest runs. It also refreshes the screens if a run has begun, ended or moved to
 * another version, since that changes the store.
 */
export function reportRuns(latest: Run[], isChanged = false): void {
  const marks = (all: Progress[]) => all.map((it) => [it.lineage, it.number, !it.fault]).join();
  const working = (all: Progress[]) => all.filter((it) => !it.fault).length;
  if (working(latest) < working(runs.peek())) withdraw((it) => it.cause === "busy");
  batch(() => {
    if (isChanged || marks(latest) !== marks(runs.peek())) refresh();
    runs.value = latest;
  });
}

export function runOf(lineage: string): Run | undefined {
  return runs.value.find((it) => it.lineage === lineage);
}

// Lineages also change in terminals and in other tabs.
document.addEventListener("visibilitychange", () => document.hidden || refresh());
