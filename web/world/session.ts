// The open world: opening it, changing it, and keeping what is stored in step with it.

import { batch, computed, signal } from "@preact/signals";
import { problem, success } from "../ui/notices.ts";
import { local } from "../ui/storage.ts";
import { ask, Refusal } from "./engine/client.ts";
import type { Applied, Edit, Order, Overview } from "./engine/types.ts";
import { announce, attempt, complain, explain } from "./notices.ts";
import { address, forPlayers, redirect, route } from "./route.ts";
import type { Card } from "./store/database.ts";
import * as library from "./store/library.ts";
import { prefer } from "./store/settings.ts";
import { say, words } from "./words.ts";

/** Long enough for the screen to read an edit's result before the engine turns to saving it. */
const SAVE_AFTER_MS = 120;

export const card = signal<Card | null>(null);
/** A new value after every change, so that whatever reads the world reads it again. */
export const overview = signal<Overview | null>(null);
export const worldId = computed(() => card.value?.id);
export { forPlayers };

const changes = signal(0);
const stored = signal(0);
export const unsaved = computed(() => changes.value !== stored.value);
/** Why the latest save failed, or nothing. */
export const saveFailure = signal("");

let work: Promise<unknown> = Promise.resolve();
let saves: Promise<unknown> = Promise.resolve();
let timer: ReturnType<typeof setTimeout> | undefined;

/** Whatever changes or replaces the engine's world takes its turn here. */
function inOrder<Result>(step: () => Promise<Result>): Promise<Result> {
  const done = work.then(step);
  work = done.catch(() => {});
  return done;
}

/** The address of a screen of the open world. */
export function within(...parts: string[]): string {
  return address("w", worldId.value ?? "", ...parts);
}

/** The address for one of the engine's links, which is `list/id`. */
export function addressOf(anchor: string): string {
  const slash = anchor.indexOf("/");
  return within(anchor.slice(0, slash), anchor.slice(slash + 1));
}

/** Where the notes being typed on a record are kept. */
export function draftKey(anchor: string): string {
  return `worldforge.draft ${worldId.value} ${anchor}`;
}

async function store(): Promise<void> {
  const [before, upTo] = [card.value, changes.value];
  if (!before || !unsaved.value) return;
  try {
    const after = await library.save(before, await ask("stored"));
    batch(() => {
      card.value = after;
      stored.value = upTo;
      saveFailure.value = "";
      if (after.id === before.id) return;
      if (route.value[1] === before.id) redirect(within(...route.value.slice(2)));
      complain(say("conflict", { name: after.name }));
    });
  } catch (error) {
    saveFailure.value = explain(error);
  }
}

/** Saves now. True if nothing is left unsaved. */
export async function flush(): Promise<boolean> {
  clearTimeout(timer);
  saves = saves.then(store);
  await saves;
  return !unsaved.value;
}

function changed(next: Overview): void {
  batch(() => {
    overview.value = next;
    changes.value++;
  });
  clearTimeout(timer);
  timer = setTimeout(flush, SAVE_AFTER_MS);
}

function become(next: Card | null, seen: Overview | null): void {
  batch(() => {
    card.value = next;
    overview.value = seen;
    stored.value = changes.value;
    saveFailure.value = "";
  });
  if (next) prefer({ lastWorld: next.id });
}

/** A world whose changes could not be saved is never left without the user's word. */
async function leave(): Promise<void> {
  if (!(await flush())) throw new Error(say("cannotLeave", { name: card.value?.name ?? "" }));
}

export class Damaged extends Error {}

async function load(id: string): Promise<boolean> {
  const found = await library.load(id);
  if (!found) return false;
  try {
    become(found[0], await ask("open", found[1]));
    return true;
  } catch (error) {
    throw error instanceof Refusal ? new Damaged(error.message) : error;
  }
}

/** False if the library has no such world. */
export function open(id: string): Promise<boolean> {
  return inOrder(async () => {
    if (id === worldId.value) return true;
    await leave();
    return load(id);
  });
}

export function forge(order: Order): Promise<void> {
  return inOrder(async () => {
    await leave();
    const forged = await ask("forge", order);
    become(library.newCard(forged.name), forged);
    changed(forged);
    await flush();
  });
}

/** Follows the library after it has changed, here or in another tab. True if the world changed. */
export function catchUp(): Promise<boolean> {
  return inOrder(async () => {
    await saves;
    await library.refresh();
    const own = card.value;
    if (!own || unsaved.value) return false;
    if (library.cards.value.some(({ body, id }) => body === own.body && id === own.id))
      return false;
    if (!(await load(own.id).catch(() => false))) become(null, null);
    return true;
  });
}

/** Gives up the changes that could not be saved. */
export async function discard(): Promise<void> {
  await inOrder(async () => become(null, null));
}

export function edit(command: Edit): Promise<Applied> {
  return inOrder(async () => {
    const [applied, next] = await ask("edit", command);
    // A record that was undone before a reload leaves no trace in the world, but its draft stays.
    if (command.op === "add" || command.op === "invent")
      local.set(draftKey(`${command.list}/${applied.id}`), null);
    changed(next);
    return applied;
  });
}

/** Works an edit out from the world and makes it, with no other change in between. */
export function editFrom<Made extends { edit: Edit }>(make: () => Promise<Made>) {
  return inOrder(async () => {
    const made = await make();
    const [applied, next] = await ask("edit", made.edit);
    changed(next);
    return { ...made, applied };
  });
}

export function retrace(way: "undo" | "redo"): Promise<void> {
  const step = async () => {
    const next = await ask(way);
    if (!next) return;
    changed(next);
    announce(say(way === "undo" ? "undone" : "redone"));
  };
  return attempt(() => inOrder(step));
}

/** Says that an edit was made, and offers to take it back while it is still the latest. */
export function announceEdit(text: string): void {
  const made = changes.value;
  announce(text, { undo: () => made === changes.value && retrace("undo") });
}

/** A copy's name in the library differs from its world's until it is renamed. */
export async function renameOpen(name: string): Promise<void> {
  await edit({ op: "rename_world", name });
  await saves;
  if (card.value) card.value = { ...card.value, name };
  await flush();
}

export function showPlayers(players: boolean): Promise<void> {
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
  return attempt(() => inOrder(step));
}

words.subscribe(() => showPlayers(forPlayers.peek()));

library.onChangeElsewhere(() =>
  attempt(async () => {
    if (await catchUp()) announce(say("changedElsewhere"));
  }),
);
document.addEventListener("visibilitychange", () => document.hidden && flush());
addEventListener("beforeunload", (event) => {
  if (!unsaved.value) return;
  flush();
  event.preventDefault();
});
