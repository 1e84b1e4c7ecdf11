// Tells how the states in two libraries are related, by their digests. Dates decide nothing, since
// two devices' clocks may differ, and a later date says nothing of what the other device did.

export interface State {
  id: string;
  digest: string;
  /** The digests of its earlier states, oldest first. */
  history: string[];
}

/** How an incoming state stands to those that are held. */
export type Standing<Held> =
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

/** Its history and then itself. A change that was undone before it was shared adds nothing. */
export function lineOf({ history, digest }: State): string[] {
  return history.at(-1) === digest ? history : [...history, digest];
}

/** A world can return to a state, as when a record is hidden again, so the visits are counted. */
function hasPassed(state: State, other: State): boolean {
  const visits = (one: State) => lineOf(one).filter((digest) => digest === other.digest).length;
  return visits(state) >= visits(other);
}

/** Whether `state` was reached by playing on from `other`. */
export function isLater(state: State, other: State): boolean {
  return hasPassed(state, other) && !hasPassed(other, state);
}

/**
 * The standing of each incoming state, in order. A held state is superseded by one incoming state
 * at most, and by none if it is itself among the incoming.
 */
export function compare<Held extends State>(incoming: State[], held: Held[]): Standing<Held>[] {
  const families = new Map<string, Held[]>();
  for (const state of held.filter(({ digest }) => digest)) {
    const family = families.get(familyOf(state.id)) ?? [];
    family.push(state);
    families.set(familyOf(state.id), family);
  }
  const kinOf = ({ id }: State) => families.get(familyOf(id)) ?? [];
  const sameAs = (state: State) => kinOf(state).find(({ digest }) => digest === state.digest);
  const spokenFor = new Set(incoming.map(sameAs));
  return incoming.map((state) => {
    const same = sameAs(state);
    if (same) return { is: "same", held: same };
    const later = kinOf(state).find((other) => isLater(other, state));
    if (later) return { is: "earlier", held: later };
    const recency = ({ digest }: State) => state.history.lastIndexOf(digest);
    const [nearest] = kinOf(state)
      .filter((other) => !spokenFor.has(other) && isLater(state, other))
      .sort((a, b) => recency(b) - recency(a));
    if (!nearest) return { is: "new" };
    spokenFor.add(nearest);
    return { is: "later", held: nearest };
  });
}
