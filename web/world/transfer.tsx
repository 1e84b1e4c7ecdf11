// Worlds to and from files: importing one, backing up the library, and restoring it.

import { choose } from "./components/dialog.tsx";
import { download, fileName } from "./download.ts";
import type { Bytes, LoadedWorld } from "./engine/calls.ts";
import { ask, problemText } from "./engine/client.ts";
import type { LibraryEntry } from "./engine/types.ts";
import { describeMerge, EarlierStates, mergeWorlds, untilPlayerViewEnds } from "./merge.tsx";
import { announce, attempt, complain } from "./notices.ts";
import { address, go } from "./route.ts";
import { card, saveNow, syncWithLibrary } from "./session.ts";
import type { Card } from "./store/database.ts";
import * as library from "./store/library.ts";
import { settings, updateSettings } from "./store/settings.ts";
import { say } from "./words.ts";

/** The engine's memory, 4 GB at most, must hold a file's text and its world at once. */
const MAX_FILE_MB = 400;

export async function readFileBytes(file: File, maxMb: number): Promise<Bytes> {
  if (file.size > maxMb * 2 ** 20) throw new Error(say("fileTooLarge", { limit: maxMb }));
  return new Uint8Array(await file.arrayBuffer());
}

export function entryOf({ id, name, createdAt, updatedAt, history }: Card): LibraryEntry {
  return { id, name, createdAt, updatedAt, history };
}

/** Asks the browser not to clear the library when it is short of room. */
export function askToPersist(): void {
  navigator.storage?.persist?.().catch(() => {});
}

async function worldFromAzgaar(azgaar: Bytes) {
  announce(say("peopling"));
  const [spareSeed = 0] = crypto.getRandomValues(new Uint32Array(1));
  const now = new Date().toISOString();
  const { world, report } = await ask("forgeFromAzgaar", azgaar, now, spareSeed);
  return { worlds: [world], report };
}

/**
 * Imports a world as a copy. For a backup, the user chooses to merge it or to replace the library.
 */
export function importFile(file: File): Promise<void> {
  const bringIn = async () => {
    const bytes = await readFileBytes(file, MAX_FILE_MB);
    const { isLibrary, active, worlds } = await ask("read", bytes);
    askToPersist();
    if (isLibrary) return restore(file.name, worlds, active);
    const azgaar = worlds.find((world) => !world.summary && world.problem.code === "azgaar");
    const map = azgaar ? await worldFromAzgaar(azgaar.bytes) : { worlds, report: [] };
    for (const world of map.worlds) {
      if (!world.summary) throw new Error(problemText(world.problem));
      const own = world.entry.name || world.summary.name;
      const isTaken = library.cards.value.some((it) => it.name === own);
      const entry = isTaken
        ? { ...world.entry, name: say("copyName", { name: own }) }
        : world.entry;
      const { id, name } = await library.add({ ...world, entry });
      go(address("w", id));
      announce([say("imported", { name, file: file.name }), ...map.report].join(" "));
    }
  };
  return attempt(bringIn, say("cannotImport", { file: file.name }));
}

async function restore(
  file: string,
  worlds: LoadedWorld[],
  active: string | undefined,
): Promise<void> {
  const faults = worlds.flatMap((world) =>
    world.summary ? [] : [`${world.entry.name || say("unnamed")}: ${problemText(world.problem)}`],
  );
  const readable = worlds.filter(({ summary }) => summary);
  if (readable.length === 0) throw new Error(faults.join("\n") || say("emptyBackup"));
  await untilPlayerViewEnds();
  await saveNow();
  const own = library.cards.value.length;
  let withEarlier = false;
  const isPlain = own === 0 && faults.length === 0;
  const choice = isPlain
    ? "replace"
    : await choose(
        say("restoreTitle"),
        <>
          <p>{say("restoreCount", { file, count: worlds.length, own })}</p>
          {faults.length > 0 && (
            <p role="alert" class="fault">
              {[say("restoreFaults", { file }), ...faults].join("\n")}
            </p>
          )}
          <p>{say("mergeAbout")}</p>
          <EarlierStates
            worlds={readable}
            onChange={(isWanted) => {
              withEarlier = isWanted;
            }}
          />
          {faults.length === 0 && <p>{say("replaceAbout")}</p>}
        </>,
        faults.length > 0
          ? [{ value: "merge", label: say("mergeSound", { count: readable.length }) }]
          : [
              { value: "replace", label: say("replaceLibrary"), danger: true },
              { value: "merge", label: say("merge") },
            ],
      );
  if (!choice) return;
  await saveNow();
  if (choice === "merge") {
    const counts = await mergeWorlds(readable, withEarlier);
    if (!counts) return;
    go(address("library"));
    return announce(describeMerge(counts));
  }
  await library.replaceAll(readable);
  await syncWithLibrary();
  const shown = library.cards.value.find(({ id }) => id === active) ?? library.cards.value[0];
  go(shown ? address("w", shown.id) : address("library"));
  announce(say("restored", { count: readable.length, file }));
}

export function backUp(): Promise<void> {
  return attempt(async () => {
    const isSaved = await saveNow();
    // A browser that can write nothing must still give a backup.
    let worlds = await library.loadToShare().catch(library.loadAll);
    // Changes that could not be saved are what a backup is most needed for.
    const own = card.value;
    if (!isSaved && own) {
      worlds = [...worlds.filter(([{ id }]) => id !== own.id), [own, (await ask("stored")).bytes]];
    }
    const now = new Date().toISOString();
    const entries = worlds.map(([card, bytes]): [LibraryEntry, Bytes] => [entryOf(card), bytes]);
    const { text, leftOut } = await ask(
      "backup",
      entries,
      settings.value.lastWorld || undefined,
      now,
    );
    download(fileName(`backup ${now.slice(0, 10)}`, ".json"), text);
    updateSettings({ lastBackup: now });
    if (leftOut.length > 0) complain(say("backupLeftOut", { names: leftOut.join(", ") }));
  });
}

export function exportWorld({ id, name }: Card): Promise<void> {
  return attempt(
    async () => {
      const stored = async () => ask("fileOf", (await library.load(id))?.[1] ?? new Uint8Array());
      download(fileName(name, ".json"), id === card.value?.id ? await ask("save") : await stored());
    },
    say("cannotExport", { name }),
  );
}
