// The open world: opening it, editing it, and saving each change to the library.

import { batch, computed, signal } from "@preact/signals";
import { problem, success } from "../ui/notices.ts";
import { local } from "../ui/storage.ts";
import { ask, Refusal } from "./engine/client.ts";
import type { Applied, Edit, ForgeRequest, Overview } from "./engine/types.ts";
import { announce, attempt, complain, errorMessage } from "./notices.ts";
import { address, forPlayers, redirect, route } from "./route.ts";
import type { Card } from "./store/database.ts";
import * as library from "./store/library.ts";
import { updateSettings } from "./store/settings.ts";
import { say, words } from "./words.ts";

/** The delay lets the screen read an edit's result before the engine is busy with the save. */
const SAVE_AFTER_MS = 120;

/** The open world's entry in the library. */
export const card = signal<Card | null>(null);
/** The open world's counts and state. Each change replaces it, so that `useWorld` reads again. */
export const overview = signal<Overview | null>(null);
export const worldId = computed(() => card.value?.id);
export { forPlayers };

const changeCount = signal(0);
const savedCount = signal(0);
export const unsaved = computed(() => changeCount.value !== savedCount.value);
/** Why the latest save failed, or nothing. */
export const saveFailure = signal("");

let engineQueue: Promise<unknown> = Promise.resolve();
let saveQueue: Promise<unknown> = Promise.resolve();
let saveTimer: ReturnType<typeof setTimeout> | undefined;

/** Runs the steps that change or replace the engine's world one at a time, in order. */
function enqueue<Result>(step: () => Promise<Result>): Promise<Result> {
  const done = engineQueue.then(step);
  engineQueue = done.catch(() => {});
  return done;
}

/** The address of a screen of the open world. */
export function worldAddress(...parts: string[]): string {
  return address("w", worldId.value ?? "", ...parts);
}

/** The address for one of the engine's links, which is `list/id`. */
export function addressOf(anchor: string): string {
  const slash = anchor.indexOf("/");
  return worldAddress(anchor.slice(0, slash), anchor.slice(slash + 1));
}

/** The localStorage key of the unsaved notes on a record. */
export function draftKey(anchor: string): string {
  return `worldforge.draft ${worldId.value} ${anchor}`;
}

async function writeToLibrary(): Promise<void> {
  const [before, upTo] = [card.value, changeCount.value];
  if (!before || !unsaved.value) return;
  try {
    const after = await library.save(before, await ask("stored"));
    batch(() => {
      card.value = after;
      savedCount.value = upTo;
      saveFailure.value = "";
      if (after.id === before.id) return;
      if (route.value[1] === before.id) redirect(worldAddress(...route.value.slice(2)));
      complain(say("conflict", { name: after.name }));
    });
  } catch (error) {
    saveFailure.value = errorMessage(error);
  }
}

/** Saves now. True if nothing is left unsaved. */
export async function saveNow(): Promise<boolean> {
  clearTimeout(saveTimer);
  saveQueue = saveQueue.then(writeToLibrary);
  await saveQueue;
  return !unsaved.value;
}

function noteChange(next: Overview): void {
  batch(() => {
    overview.value = next;
    changeCount.value++;
  });
  clearTimeout(saveTimer);
  saveTimer = setTimeout(saveNow, SAVE_AFTER_MS);
}

function setOpenWorld(next: Card | null, seen: Overview | null): void {
  batch(() => {
    card.value = next;
    overview.value = seen;
    savedCount.value = changeCount.value;
    saveFailure.value = "";
  });
  if (next) updateSettings({ lastWorld: next.id });
}

/** Throws if the open world cannot be saved, so that opening another loses no change. */
async function saveBeforeLeaving(): Promise<void> {
  if (!(await saveNow())) throw new Error(say("cannotLeave", { name: card.value?.name ?? "" }));
}

/** The stored bytes of a world cannot be opened. */
export class DamagedWorld extends Error {}

async function load(id: string): Promise<boolean> {
  const found = await library.load(id);
  if (!found) return false;
  try {
    setOpenWorld(found[0], await ask("open", found[1]));
    return true;
  } catch (error) {
    throw error instanceof Refusal ? new DamagedWorld(error.message) : error;
  }
}

/** Opens a world. Returns false if the library has no such world. */
export function open(id: string): Promise<boolean> {
  return enqueue(async () => {
    if (id === worldId.value) return true;
    await saveBeforeLeaving();
    return load(id);
  });
}

export function forge(order: ForgeRequest): Promise<void> {
  return enqueue(async () => {
    await saveBeforeLeaving();
    const forged = await ask("forge", order);
    setOpenWorld(library.newCard(forged.name), forged);
    noteChange(forged);
    await saveNow();
  });
}

/** Reloads the library, and the open world if it changed there. Returns true if it did. */
export function syncWithLibrary(): Promise<boolean> {
  return enqueue(async () => {
    await saveQueue;
    await library.refresh();
    const own = card.value;
    if (!own || unsaved.value) return false;
    if (library.cards.value.some(({ body, id }) => body === own.body && id === own.id))
      return false;
    if (!(await load(own.id).catch(() => false))) setOpenWorld(null, null);
    return true;
  });
}

/** Closes the open world, with any changes that could not be saved. */
export async function discardChanges(): Promise<void> {
  await enqueue(async () => setOpenWorld(null, null));
}

export function edit(command: Edit): Promise<Applied> {
  return enqueue(async () => {
    const [applied, next] = await ask("edit", command);
    // The new record may reuse the id of one that was undone, whose draft must not pass to it.
    if (command.op === "add" || command.op === "invent")
      local.set(draftKey(`${command.list}/${applied.id}`), null);
    noteChange(next);
    return applied;
  });
}

/** Computes an edit from the world and applies it, with no other change in between. */
export function editFrom<Made extends { edit: Edit }>(make: () => Promise<Made>) {
  return enqueue(async () => {
    const made = await make();
    const [applied, next] = await ask("edit", made.edit);
    noteChange(next);
    return { ...made, applied };
  });
}

export function undoOrRedo(way: "undo" | "redo"): Promise<void> {
  const step = async () => {
    const next = await ask(way);
    if (!next) return;
    noteChange(next);
    announce(say(way === "undo" ? "undone" : "redone"));
  };
  return attempt(() => enqueue(step));
}

/** Says that an edit was made, and offers to take it back while it is still the latest. */
export function announceEdit(text: string): void {
  const made = changeCount.value;
  announce(text, { undo: () => made === changeCount.value && undoOrRedo("undo") });
}

/** Renames both the open world and its card, whose names can differ, as in a copy. */
export async function renameOpen(name: string): Promise<void> {
  await edit({ op: "rename_world", name });
  await saveQueue;
  if (card.value) card.value = { ...card.value, name };
  await saveNow();
}

export function setPlayerView(players: boolean): Promise<void> {
  const step = async () => {
    const seen = await ask("show", players, words.peek().code);
    batch(() => {
      if (players !== forPlayers.value) {
        // A notice may name what the game master has just hidden or deleted.
        if (players) success.value = problem.value = null;
        forPlayers.value = players;
        redirect(address(...route.value));
      }
      if (card.value) overview.value = seen;
    });
  };
  return attempt(() => enqueue(step));
}

words.subscribe(() => setPlayerView(forPlayers.peek()));

library.onChangeElsewhere(() =>
  attempt(async () => {
    if (await syncWithLibrary()) announce(say("changedElsewhere"));
  }),
);
document.addEventListener("visibilitychange", () => document.hidden && saveNow());
addEventListener("beforeunload", (event) => {
  if (!unsaved.value) return;
  saveNow();
  event.preventDefault();
});
