// Files that the player opens or drops on the page: replays, mods, toys' recipes, and models.

import { computed, signal } from "@preact/signals";
import { announce } from "../ui/notices.ts";
import { fill } from "../ui/words.ts";
import { forgetLink } from "./address.ts";
import { battleMode, FREE_PLAY } from "./battle-mode.ts";
import { decode, FILE_LIMIT_MB } from "./engine.ts";
import type { Game } from "./game.ts";
import { carriedSlots } from "./models/battle-slots.ts";
import { dropMod, keepMod } from "./mods.ts";
import { showRejection } from "./rejections.ts";
import { loadout } from "./saved.ts";
import { readToy } from "./toys/toy-links.ts";
import { words } from "./words.ts";

/** A mod's first line that is not a comment starts with `rules`. */
const MOD_START = /^(?:\s|#.*\n)*rules\s/i;
/** Of the JSON files, only a recipe has one of these keys. */
const RECIPE_KEY = /"(parts|sizes|colours)"\s*:/;
/** A recipe holds no name, so one that the bench saves has its toy's name before this ending. */
export const RECIPE_ENDING = ".toy.json";

/**
 * The slot that an import replaces, as an index, so "the shooter" stays chosen in a new loadout.
 */
export const importIndex = signal(0);
export const importSlot = computed(
  () => carriedSlots(loadout.value)[importIndex.value] ?? (`hero:${loadout.value.hero}` as const),
);

/**
 * Opens a replay, a mod or a recipe, told apart by contents. Where a mod is `expected`, all but
 * JSON is read as one, and where a recipe is, everything.
 */
export async function openFile(game: Game, file: File, expected?: "mod" | "recipe"): Promise<void> {
  try {
    if (file.size > FILE_LIMIT_MB * 2 ** 20) {
      throw new Error(fill(words.value.rejections.largeFile, { limit: FILE_LIMIT_MB }));
    }
    const text = decode(new Uint8Array(await file.arrayBuffer()));
    const isJson = text.trimStart().startsWith("{");
    const isMod = expected || /\.rules$/i.test(file.name) || MOD_START.test(text.slice(0, 9999));
    if (expected === "recipe" || (isJson && RECIPE_KEY.test(text))) {
      const name = file.name.endsWith(RECIPE_ENDING)
        ? file.name.slice(0, -RECIPE_ENDING.length)
        : "";
      game.openBench({ edit: await readToy(text, loadout.value, name.replaceAll("-", " ")) });
    } else if (isMod && !isJson) chooseMod(game, text, file.name);
    else await game.watch(text);
  } catch (error) {
    showRejection(error, file.name);
  }
}

/** Makes this the player's mod, and says so. Throws a Rejection. */
export function chooseMod(game: Game, source: string, file = ""): void {
  const name = keepMod(source, file)?.name.slice(0, 60);
  const { mods } = words.value;
  if (battleMode.value.kind === "free") leaveLinkedMod();
  const isNext = battleMode.value.mod === undefined;
  announce(name ? fill(isNext ? mods.loaded : mods.keptForLater, { name }) : mods.empty);
  if (isNext && ["character", "loadout"].includes(game.screen.value)) game.screen.value = "ready";
}

/** In free play, goes back to the player's own mod, or to none. */
export function leaveLinkedMod(): void {
  battleMode.value = FREE_PLAY;
  forgetLink("fragment");
}

export function removeMod(): void {
  dropMod();
  if (battleMode.value.kind === "free") leaveLinkedMod();
  announce(words.value.mods.removed);
}

export function acceptDrops(game: Game): void {
  const hasFiles = (event: DragEvent): boolean =>
    event.dataTransfer?.types.includes("Files") ?? false;
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    // The control that imports a model takes its own drops.
    if (!file || (event.target instanceof Element && event.target.matches(".maker input"))) return;
    event.preventDefault();
    game.pause();
    const { imports } = game.view.models;
    if (!/\.(glb|gltf)$/i.test(file.name)) void openFile(game, file);
    else if (!imports.busy.value) void imports.add(importSlot.value, file);
  });
}
