// Personal bests. Each kind of battle has a book of its own, so none spoils another's.

import type { Summary } from "../generated/types/arena/Summary.ts";
import { dateOf } from "./occasion.ts";
import type { Run } from "./run.ts";
import { type Bests, bests, books, latestBests, latestBooks, NO_BESTS } from "./saved.ts";

/** Past this many, the book that was written longest ago is dropped. */
const MOST_BOOKS = 60;
const PLAIN = "plain";

export function dailyBook(time: number): string {
  return `daily ${dateOf(time)}`;
}

/** Writes the result down, and gives the bests as they stood before it, if it has a book. */
export function record(run: Run, summary: Summary): Bests | undefined {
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
    books.value = Object.fromEntries([...Object.entries(others), [book, after]].slice(-MOST_BOOKS));
  return before;
}

function bookOf({ occasion, mod, startedAt }: Run, { endless }: Summary): string | undefined {
  if (occasion?.kind !== "free" && occasion?.kind !== "daily") return undefined;
  if (mod) return `${endless ? "endless " : ""}mod ${mod.id}`;
  if (endless) return "endless";
  return occasion.kind === "daily" ? dailyBook(startedAt) : PLAIN;
}
