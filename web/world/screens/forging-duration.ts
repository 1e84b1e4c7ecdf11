// How long the forge screen lasts.

const [SHORTEST_MS, LONGEST_MS] = [12_000, 23_000];

/** In milliseconds, for a `random` from 0 to 1. */
export function forgingDuration(random: number): number {
  return SHORTEST_MS + random * (LONGEST_MS - SHORTEST_MS);
}
