// Signals that tell the screens when the back end's store has changed, and what its runs are doing.

import { batch, signal } from "@preact/signals";
import type { Progress } from "../../generated/types/studio/Progress.ts";

/** Rises whenever what is stored may have changed. */
export const edition = signal(0);

/** The runs that are under way, and those that ended in a fault. */
export const runs = signal<Progress[]>([]);

export function refresh(): void {
  edition.value = edition.peek() + 1;
}

/**
 * Shows the latest runs. It also refreshes the screens if a run has begun, ended or moved to
 * another version, since that changes the store.
 */
export function reportRuns(latest: Progress[], isChanged = false): void {
  const marks = (all: Progress[]) => all.map((it) => [it.lineage, it.number, !it.fault]).join();
  batch(() => {
    if (isChanged || marks(latest) !== marks(runs.peek())) refresh();
    runs.value = latest;
  });
}

export function runOf(lineage: string): Progress | undefined {
  return runs.value.find((it) => it.lineage === lineage);
}

// Lineages also change in terminals and in other tabs.
document.addEventListener("visibilitychange", () => document.hidden || refresh());
