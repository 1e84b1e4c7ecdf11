// Mods: those that ship, the one that the player keeps, and the colours of their mechanics.

import { computed } from "@preact/signals";
import { type ModInfo, modInfoOf } from "./engine.ts";
import { storedMod } from "./saved.ts";
import { words } from "./words.ts";

export interface Mod extends ModInfo {
  name: string;
  source: string;
}

/**
 * Light enough to glow on the mat, and none is a warning's red, a nova's cyan or a frenzy's gold.
 */
const TINTS = ["#ff6ad5", "#a6f23c", "#b394ff", "#ff9d45", "#45f0c0", "#86b6ff", "#fff07a"];

const FILES = import.meta.glob<string>("../../content/arena/*.rules", {
  eager: true,
  query: "?raw",
  import: "default",
});

export const SHIPPED = Object.entries(FILES).map(([path, source]) => named(source, path));

/** The mod that is remembered from visit to visit. */
export const keptMod = computed(() => {
  const { source, file } = storedMod.value;
  try {
    return source ? readMod(source, file) : null;
  } catch {
    return null;
  }
});

/** Remembers a mod; one with no mechanic removes the kept mod. A Rejection changes nothing. */
export function keepMod(source: string, file = ""): Mod | null {
  if (readMod(source).mechanics.length > 0) storedMod.value = { source, file };
  else dropMod();
  return keptMod.value;
}

export function dropMod(): void {
  storedMod.value = { source: "", file: "" };
}

/** Parses a mod and names it. Throws a Rejection. */
export function readMod(source: string, file = ""): Mod {
  const mod = named(source, file);
  return { ...mod, name: SHIPPED.find(({ id }) => id === mod.id)?.name ?? mod.name };
}

/** A mod with its names and descriptions in the page's language, if it ships with the game. */
export function translated(mod: Mod): Mod & { language: string } {
  const known: Record<string, { name: string; mechanics: string[][] }> = words.value.mods.shipped;
  const told = known[SHIPPED.find(({ id }) => id === mod.id)?.name ?? ""];
  if (!told) return { ...mod, language: "en" };
  const mechanics = mod.mechanics.map((mechanic, index) => {
    const [name = mechanic.name, description = mechanic.description] = told.mechanics[index] ?? [];
    return { ...mechanic, name, description };
  });
  return { ...mod, name: told.name, mechanics, language: words.value.code };
}

export function tintOf(mechanic: number): string {
  return TINTS[mechanic % TINTS.length] ?? "#fff";
}

/** Names a mod by its own title, or else its file, or else its mechanics. */
function named(source: string, file: string): Mod {
  const info = modInfoOf(source);
  // The store calls its files v1, v2 and so on.
  const stem = file
    .replace(/^.*\/|\.[^.]*$/g, "")
    .replace(/^v\d+$/, "")
    .replace(/[-_]/g, " ");
  const mechanics = info.mechanics.slice(0, 3).map(({ name }) => name);
  // Every version of a lineage is titled "ODD ARMS", so that title does not tell mods apart.
  const title = info.title.trim() === "ODD ARMS" ? "" : info.title.trim();
  const name = title || stem.trim() || mechanics.join(" + ") || "ODD ARMS";
  return { ...info, source, name: name.charAt(0).toUpperCase() + name.slice(1) };
}
