// Merges the worlds of a backup or an account into the library, and offers the updates among them.

import { ask } from "./engine/client.ts";
import type { Arrival, Bytes } from "./engine/worker.ts";
import { choose } from "./parts/dialog.tsx";
import { catchUp, flush, forPlayers } from "./session.ts";
import { compare, familyOf, type State } from "./store/ancestry.ts";
import type { Card } from "./store/database.ts";
import * as library from "./store/library.ts";
import { figure, moment, say } from "./words.ts";

export interface Tally {
  added: number;
  updated: number;
  same: number;
  /** Those of which the library has a later state. */
  earlier: number;
}

export function tellMerged({ added, updated, same, earlier }: Tally): string {
  const told = [say("merged", { added: figure(added), same: figure(same) })];
  if (updated > 0) told.unshift(say("mergeUpdated", { count: figure(updated) }));
  if (earlier > 0) told.push(say("mergeEarlier", { count: figure(earlier) }));
  return told.join(" ");
}

export function compareWithLibrary(states: State[]) {
  const own = library.cards.value.map((card) => ({ ...library.stateOf(card, card.summary), card }));
  return compare(states, own);
}

function standingsOf(worlds: Arrival[]) {
  return compareWithLibrary(worlds.map(({ spine, summary }) => library.stateOf(spine, summary)));
}

function nameOf({ spine, summary }: Arrival): string {
  return spine.name || summary?.name || "";
}

/** The digest that a world would have if it were saved now, in today's format. */
async function digestAsRead(bytes: Bytes): Promise<string | undefined> {
  const [read] = await ask("unpack", [[{ id: "", name: "", createdAt: "", updatedAt: "" }, bytes]]);
  return read?.summary?.digest;
}

/**
 * Whether the library has this very state under another id or in another format. A duplicate has
 * the bytes of its original and is still a world of its own, so its family or name must match too.
 */
async function isHeld(world: Arrival): Promise<boolean> {
  const names = [nameOf(world), say("mergedName", { name: nameOf(world) })];
  const family = familyOf(world.spine.id);
  const alike = library.cards.value.filter(
    ({ id, name, summary }) =>
      summary?.turn === world.summary?.turn && (familyOf(id) === family || names.includes(name)),
  );
  if (alike.length === 0) return false;
  if (alike.some(({ summary }) => summary?.digest === world.summary?.digest)) return true;
  const digest = await digestAsRead(world.bytes);
  for (const card of alike) {
    if (digest === (await digestAsRead(await library.bytesOf(card)))) return true;
  }
  return false;
}

/** An earlier state comes in as a world of its own, so that no later merge updates it. */
function asCopy(world: Arrival): Arrival {
  const name = say("mergedName", { name: nameOf(world) });
  return { ...world, spine: { ...world.spine, id: "", name, history: undefined } };
}

/** A slow download may end after Player view has begun, where no dialog may name other worlds. */
export async function outOfPlayerView(): Promise<void> {
  let stop = () => {};
  await new Promise<void>((resolve) => {
    stop = forPlayers.subscribe((isOn) => isOn || resolve());
  });
  stop();
}

function offer(updates: { world: Arrival; replaces: Card }[]) {
  const state = (summary: Card["summary"], time: string) =>
    say("stateAt", { turn: summary?.turn ?? 0, when: moment(time) });
  return choose(
    say("updateTitle"),
    <>
      <p>{say("updateAbout")}</p>
      <ul>
        {updates.map(({ world, replaces }) => (
          <li key={replaces.id}>
            <b>{replaces.name}</b>
            <br />
            {say("updateHere", { state: state(replaces.summary, replaces.updatedAt) })}
            <br />
            {say("updateThere", { state: state(world.summary, world.spine.updatedAt) })}
          </li>
        ))}
      </ul>
    </>,
    [
      { value: "both", label: say("keepBoth") },
      { value: "update", label: say("updateWorlds") },
    ],
  );
}

/** The worlds must all be sound. Gives nothing, and changes nothing, if the user cancels. */
export async function mergeIn(worlds: Arrival[], withEarlier = false): Promise<Tally | undefined> {
  await flush();
  const standings = standingsOf(worlds);
  const [additions, updates] = [[] as Arrival[], [] as { world: Arrival; replaces: Card }[]];
  let [same, earlier] = [0, 0];
  for (const [index, world] of worlds.entries()) {
    const standing = standings[index];
    if (standing?.is === "later") updates.push({ world, replaces: standing.held.card });
    else if (standing?.is === "earlier" && !withEarlier) earlier++;
    else if (standing?.is === "same" || (await isHeld(world))) same++;
    else additions.push(standing?.is === "earlier" ? asCopy(world) : world);
  }
  await outOfPlayerView();
  const way = updates.length > 0 ? await offer(updates) : "both";
  if (!way) return;
  const done = await library.merge([
    ...updates.map((update) => (way === "update" ? update : { world: update.world })),
    ...additions.map((world) => ({ world })),
  ]);
  await catchUp();
  return { ...done, same, earlier };
}

/** Lets the user ask for the states of a backup that the library has gone past. */
export function EarlierStates(props: { worlds: Arrival[]; onChange(isWanted: boolean): void }) {
  const standings = standingsOf(props.worlds);
  const names = props.worlds.filter((_, index) => standings[index]?.is === "earlier").map(nameOf);
  if (names.length === 0) return null;
  return (
    <label class="check">
      <input
        type="checkbox"
        onChange={({ currentTarget }) => props.onChange(currentTarget.checked)}
      />
      {say("addEarlier", { names: names.join(", ") })}
    </label>
  );
}
