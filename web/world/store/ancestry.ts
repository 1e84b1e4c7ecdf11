// Decides by digests whether one state of a world came from another. Dates are not used: two
// devices' clocks may differ, and a later date does not show what the other device did.

export interface State {
  id: string;
  digest: string;
  /** The digests of its earlier states, oldest first. */
  history: string[];
}

/** How an incoming state is related to the states that are already held. */
export type Relation<Held> =
  | { is: "same" | "earlier" | "later"; held: Held }
  /** Another world, or one that was played on both sides. */
  | { is: "new" };

/** The versions of a world that was played on two devices have ids that differ after a `~`. */
export function familyOf(id: string): string {
  return id.split("~")[0] ?? "";
}

export function siblingId(id: string, key: string): string {
  return `${familyOf(id)}~${key}`;
}

/**
 * A state's history, then its own digest. A change that was undone before it was shared adds
 * nothing.
 */
export function digestsOf({ history, digest }: State): string[] {
  return history.at(-1) === digest ? history : [...history, digest];
}

/** A world can return to a state, as when a record is hidden again, so the visits are counted. */
function hasReached(state: State, other: State): boolean {
  const visits = (one: State) => digestsOf(one).filter((digest) => digest === other.digest).length;
  return visits(state) >= visits(other);
}

/** Whether `state` was reached by playing on from `other`. */
export function isLater(state: State, other: State): boolean {
  return hasReached(state, other) && !hasReached(other, state);
}

/**
 * Relates each incoming state to the held ones, in order. At most one incoming state is `later`
 * than a given held state, and none is if that held state is also among the incoming.
 */
export function compare<Held extends State>(incoming: State[], held: Held[]): Relation<Held>[] {
  const families = new Map<string, Held[]>();
  for (const state of held.filter(({ digest }) => digest)) {
    const family = families.get(familyOf(state.id)) ?? [];
    family.push(state);
    families.set(familyOf(state.id), family);
  }
  const relativesOf = ({ id }: State) => families.get(familyOf(id)) ?? [];
  const sameAs = (state: State) => relativesOf(state).find(({ digest }) => digest === state.digest);
  const matched = new Set(incoming.map(sameAs));
  return incoming.map((state) => {
    const same = sameAs(state);
    if (same) return { is: "same", held: same };
    const later = relativesOf(state).find((other) => isLater(other, state));
    if (later) return { is: "earlier", held: later };
    const recency = ({ digest }: State) => state.history.lastIndexOf(digest);
    const [nearest] = relativesOf(state)
      .filter((other) => !matched.has(other) && isLater(state, other))
      .sort((a, b) => recency(b) - recency(a));
    if (!nearest) return { is: "new" };
    matched.add(nearest);
    return { is: "later", held: nearest };
  });
}
