// What the page is showing, and the actions that change it.

import { computed, effect, signal } from "@preact/signals";
import type { Counts } from "../generated/types/world/Counts.ts";
import type { Language } from "../generated/types/world/Language.ts";
import type { Overview } from "../generated/types/world/Overview.ts";
import { ask } from "./engine.ts";
import { WORDS } from "./words.ts";

const NOTICE_MS = 4000;

export const language = signal<Language>(navigator.language.startsWith("pt") ? "pt-BR" : "en");
export const words = computed(() => WORDS[language.value]);
export const overview = signal<Overview | null>(null);
export const anchor = signal(location.hash.slice(1));
export const busy = signal(false);
export const notice = signal({ text: "", failed: false });
/** Whether the world holds something that its seed or its file would not bring back. */
let unsaved = false;

addEventListener("hashchange", () => {
  anchor.value = location.hash.slice(1);
});
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

effect(() => {
  document.documentElement.lang = language.value;
  document.title = overview.value ? `${overview.value.name} · WorldForge` : "WorldForge";
});

effect(() => {
  if (!notice.value.text || notice.value.failed) return;
  const timer = setTimeout(() => {
    notice.value = { text: "", failed: false };
  }, NOTICE_MS);
  return () => clearTimeout(timer);
});

export function report(error: unknown, lead = words.value.cannot) {
  const cause = error instanceof Error ? error.message : String(error);
  notice.value = { text: `${lead} ${cause}`, failed: true };
}

/** Runs an action that returns its own news. */
async function attempt(action: () => Promise<string>, lead?: string) {
  busy.value = true;
  try {
    notice.value = { text: await action(), failed: false };
  } catch (error) {
    report(error, lead);
  }
  busy.value = false;
}

function show(world: Overview) {
  overview.value = world;
  language.value = world.language;
  anchor.value = "";
  location.hash = "";
  unsaved = false;
  return words.value.ready(world.name);
}

export function forge(seed: string, counts: Counts) {
  const order = {
    seed: seed.trim() || String(Math.floor(Math.random() * 1e9)),
    counts,
    language: language.value,
    forged_at: `${new Date().toISOString().slice(0, 19)}+00:00`,
  };
  return attempt(async () => show(await ask("forge", order)));
}

export function open(file: File) {
  const read = async () => show(await ask("open", new Uint8Array(await file.arrayBuffer())));
  return attempt(read, words.value.cannotOpen(file.name));
}

export function advance() {
  return attempt(async () => {
    overview.value = await ask("edit", { op: "advance", turns: 1 });
    unsaved = true;
    return words.value.turn(overview.value.turn);
  });
}

function download(name: string, text: string) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return words.value.downloaded(name);
}

export function save() {
  return attempt(async () => {
    const text = await ask("save");
    unsaved = false;
    return download("mundo.json", text);
  });
}

export function saveGazetteer(forPlayers: boolean) {
  const name = forPlayers ? words.value.playerGazetteer : words.value.gazetteer;
  return attempt(async () => download(`${name}.html`, await ask("gazetteer", forPlayers)));
}
