// Personal bests. They are kept apart for plain battles, endless play, each mod and each date.
// The bests of one such category are stored as a "book".

import type { Summary } from "../generated/types/arena/Summary.ts";
import { dateOf } from "./battle-mode.ts";
import type { Run } from "./run.ts";
import { type Bests, bests, books, latestBests, latestBooks, NO_BESTS } from "./saved.ts";

/** Past this many, the book that was written longest ago is dropped. */
const MAX_BOOKS = 60;
const PLAIN = "plain";

export function dailyBook(time: number): string {
  return `daily ${dateOf(time)}`;
}

/** Records a result, and gives the bests from before it. Quests and challenges keep no bests. */
export function recordResult(run: Run, summary: Summary): Bests | undefined {
  const book = bookOf(run, summary);
  if (!book) return undefined;
  const { [book]: kept = NO_BESTS, ...others } = latestBooks();
  const before = book === PLAIN ? latestBests() : kept;
  const after = {
    defeated: Math.max(before.defeated, summary.defeated),
    streak: Math.max(before.streak, summary.best_streak),
    seconds: Math.max(before.seconds, summary.seconds),
  };
  if (book === PLAIN) bests.value = after;
  else
    books.value = Object.fromEntries([...Object.entries(others), [book, after]].slice(-MAX_BOOKS));
  return before;
}

function bookOf({ mode, mod, startedAt }: Run, { endless }: Summary): string | undefined {
  if (mode?.kind !== "free" && mode?.kind !== "daily") return undefined;
  if (mod) return `${endless ? "endless " : ""}mod ${mod.id}`;
  if (endless) return "endless";
  return mode.kind === "daily" ? dailyBook(startedAt) : PLAIN;
}
