// Merges the worlds of a backup or an account into the library, and offers the updates among them.

import { choose } from "./components/dialog.tsx";
import type { Bytes, LoadedWorld } from "./engine/calls.ts";
import { ask } from "./engine/client.ts";
import { forPlayers, saveNow, syncWithLibrary } from "./session.ts";
import { compare, familyOf, type State } from "./store/ancestry.ts";
import type { Card } from "./store/database.ts";
import * as library from "./store/library.ts";
import { formatDate, formatNumber, say } from "./words.ts";

export interface MergeCounts {
  added: number;
  updated: number;
  same: number;
  /** The number of worlds of which the library already has a later state. */
  earlier: number;
}

export function describeMerge({ added, updated, same, earlier }: MergeCounts): string {
  const sentences = [say("merged", { added: formatNumber(added), same: formatNumber(same) })];
  if (updated > 0) sentences.unshift(say("mergeUpdated", { count: formatNumber(updated) }));
  if (earlier > 0) sentences.push(say("mergeEarlier", { count: formatNumber(earlier) }));
  return sentences.join(" ");
}

export function compareWithLibrary(states: State[]) {
  const own = library.cards.value.map((card) => ({ ...library.stateOf(card, card.summary), card }));
  return compare(states, own);
}

function relationsOf(worlds: LoadedWorld[]) {
  return compareWithLibrary(worlds.map(({ entry, summary }) => library.stateOf(entry, summary)));
}

function nameOf({ entry, summary }: LoadedWorld): string {
  return entry.name || summary?.name || "";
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
async function isInLibrary(world: LoadedWorld): Promise<boolean> {
  const names = [nameOf(world), say("mergedName", { name: nameOf(world) })];
  const family = familyOf(world.entry.id);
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
function asCopy(world: LoadedWorld): LoadedWorld {
  const name = say("mergedName", { name: nameOf(world) });
  return { ...world, entry: { ...world.entry, id: "", name, history: undefined } };
}

/** A slow download may end in Player view, where no dialog may name other worlds. */
export async function untilPlayerViewEnds(): Promise<void> {
  let stop = () => {};
  await new Promise<void>((resolve) => {
    stop = forPlayers.subscribe((isOn) => isOn || resolve());
  });
  stop();
}

function askAboutUpdates(updates: { world: LoadedWorld; replaces: Card }[]) {
  const state = (summary: Card["summary"], time: string) =>
    say("stateAt", { turn: summary?.turn ?? 0, when: formatDate(time) });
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
            {say("updateThere", { state: state(world.summary, world.entry.updatedAt) })}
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

/** Merges worlds that all have a summary. If the user cancels, it changes and returns nothing. */
export async function mergeWorlds(
  worlds: LoadedWorld[],
  withEarlier = false,
): Promise<MergeCounts | undefined> {
  await saveNow();
  const relations = relationsOf(worlds);
  const [additions, updates] = [
    [] as LoadedWorld[],
    [] as { world: LoadedWorld; replaces: Card }[],
  ];
  let [same, earlier] = [0, 0];
  for (const [index, world] of worlds.entries()) {
    const relation = relations[index];
    if (relation?.is === "later") updates.push({ world, replaces: relation.held.card });
    else if (relation?.is === "earlier" && !withEarlier) earlier++;
    else if (relation?.is === "same" || (await isInLibrary(world))) same++;
    else additions.push(relation?.is === "earlier" ? asCopy(world) : world);
  }
  await untilPlayerViewEnds();
  const choice = updates.length > 0 ? await askAboutUpdates(updates) : "both";
  if (!choice) return;
  const done = await library.merge([
    ...updates.map((update) => (choice === "update" ? update : { world: update.world })),
    ...additions.map((world) => ({ world })),
  ]);
  await syncWithLibrary();
  return { ...done, same, earlier };
}

/** A checkbox that also adds a backup's worlds of which the library has a later state. */
export function EarlierStates(props: { worlds: LoadedWorld[]; onChange(isWanted: boolean): void }) {
  const relations = relationsOf(props.worlds);
  const names = props.worlds.filter((_, index) => relations[index]?.is === "earlier").map(nameOf);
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
