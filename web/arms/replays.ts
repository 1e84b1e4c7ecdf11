// Replays: checking one before it is shown, and saving one.

import { signal } from "@preact/signals";
import { saveAs, stemOf } from "../ui/download.ts";
import { announce } from "../ui/notices.ts";
import { fill } from "../ui/words.ts";
import { Fight } from "./engine.ts";
import type { Run } from "./run.ts";
import { words } from "./words.ts";

/** Milliseconds of checking between two chances for the page to answer the player. */
const SLICE_MS = 30;
/** Milliseconds of checking after which a progress dialog appears. */
const DIALOG_AFTER_MS = 400;

/** The share that has been checked, while a check is slow enough to show. */
export const checkProgress = signal<number | undefined>(undefined);

let current: Fight | undefined;

/** Plays a whole replay without showing it. Throws a Rejection, or gives nothing if cancelled. */
export async function verifyReplay(text: string): Promise<Fight | undefined> {
  const fight = Fight.watch(text);
  const began = performance.now();
  current = fight;
  try {
    while (current === fight) {
      for (const until = performance.now() + SLICE_MS; performance.now() < until; ) {
        if (!fight.check()) continue;
        cancelCheck();
        fight.seek(0);
        return fight;
      }
      if (performance.now() - began > DIALOG_AFTER_MS)
        checkProgress.value = fight.tick() / fight.length();
      await new Promise((resume) => setTimeout(resume));
    }
  } catch (error) {
    cancelCheck();
    fight.free();
    throw error;
  }
  fight.free();
  return undefined;
}

export function cancelCheck(): void {
  current = undefined;
  checkProgress.value = undefined;
}

export function saveReplay(run: Run): void {
  const subject = stemOf(run.quest?.name ?? "") || run.loadout.hero;
  const file = `odd-arms-${subject}-${run.status.peek().defeated}.json`;
  saveAs(file, run.replay);
  announce(fill(words.value.replay.saved, { file }));
}
