// Worlds to and from files: importing one, backing up the library, and restoring it.

import { download, fileName } from "./download.ts";
import { ask, consult, worded } from "./engine/client.ts";
import type { Spine } from "./engine/types.ts";
import type { Arrival, Bytes } from "./engine/worker.ts";
import { EarlierStates, mergeIn, outOfPlayerView, tellMerged } from "./merge.tsx";
import { announce, attempt, complain } from "./notices.ts";
import { choose } from "./parts/dialog.tsx";
import { address, go } from "./route.ts";
import { card, catchUp, flush } from "./session.ts";
import type { Card } from "./store/database.ts";
import * as library from "./store/library.ts";
import { prefer, settings } from "./store/settings.ts";
import { say } from "./words.ts";

/** The engine's memory, 4 GB at most, must hold a file's text and its world at once. */
const LARGEST_FILE_MB = 400;

export async function bytesIn(file: File, largestMb: number): Promise<Bytes> {
  if (file.size > largestMb * 2 ** 20) throw new Error(say("fileTooLarge", { limit: largestMb }));
  return new Uint8Array(await file.arrayBuffer());
}

export function spineOf({ id, name, createdAt, updatedAt, history }: Card): Spine {
  return { id, name, createdAt, updatedAt, history };
}

/** Asks the browser not to clear the library when it is short of room. */
export function askToPersist(): void {
  navigator.storage?.persist?.().catch(() => {});
}

async function peopled(azgaar: Bytes) {
  announce(say("peopling"));
  const [spareSeed = 0] = crypto.getRandomValues(new Uint32Array(1));
  const { world, told } = await consult("peopleMap", azgaar, new Date().toISOString(), spareSeed);
  return { worlds: (await ask("read", world)).worlds, told };
}

/** One world always comes in as a copy. A backup is merged or replaces the library, as the user says. */
export function importFile(file: File): Promise<void> {
  const bringIn = async () => {
    const bytes = await bytesIn(file, LARGEST_FILE_MB);
    const { isLibrary, active, worlds } = await ask("read", bytes);
    askToPersist();
    if (isLibrary) return restore(file.name, worlds, active);
    const isAzgaars = worlds.some((world) => !world.summary && world.problem.code === "azgaar");
    const map = isAzgaars ? await peopled(bytes) : { worlds, told: [] };
    for (const world of map.worlds) {
      if (!world.summary) throw new Error(worded(world.problem));
      const own = world.spine.name || world.summary.name;
      const isTaken = library.cards.value.some((it) => it.name === own);
      const spine = isTaken
        ? { ...world.spine, name: say("copyName", { name: own }) }
        : world.spine;
      const { id, name } = await library.add({ ...world, spine });
      go(address("w", id));
      announce([say("imported", { name, file: file.name }), ...map.told].join(" "));
    }
  };
  return attempt(bringIn, say("cannotImport", { file: file.name }));
}

async function restore(file: string, worlds: Arrival[], active: string | undefined): Promise<void> {
  const faults = worlds.flatMap((world) =>
    world.summary ? [] : [`${world.spine.name || say("unnamed")}: ${worded(world.problem)}`],
  );
  const sound = worlds.filter(({ summary }) => summary);
  if (sound.length === 0) throw new Error(faults.join("\n") || say("emptyBackup"));
  await outOfPlayerView();
  await flush();
  const own = library.cards.value.length;
  let withEarlier = false;
  const isPlain = own === 0 && faults.length === 0;
  const way = isPlain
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
            worlds={sound}
            onChange={(isWanted) => {
              withEarlier = isWanted;
            }}
          />
          {faults.length === 0 && <p>{say("replaceAbout")}</p>}
        </>,
        faults.length > 0
          ? [{ value: "merge", label: say("mergeSound", { count: sound.length }) }]
          : [
              { value: "replace", label: say("replaceLibrary"), danger: true },
              { value: "merge", label: say("merge") },
            ],
      );
  if (!way) return;
  await flush();
  if (way === "merge") {
    const tally = await mergeIn(sound, withEarlier);
    if (!tally) return;
    go(address("library"));
    return announce(tellMerged(tally));
  }
  await library.replaceAll(sound);
  await catchUp();
  const shown = library.cards.value.find(({ id }) => id === active) ?? library.cards.value[0];
  go(shown ? address("w", shown.id) : address("library"));
  announce(say("restored", { count: sound.length, file }));
}

export function backUp(): Promise<void> {
  return attempt(async () => {
    const isSaved = await flush();
    // A browser that can write nothing must still give a backup.
    let worlds = await library.loadToShare().catch(library.loadAll);
    // Changes that could not be saved are what a backup is most needed for.
    const own = card.value;
    if (!isSaved && own) {
      worlds = [...worlds.filter(([{ id }]) => id !== own.id), [own, (await ask("stored")).bytes]];
    }
    const now = new Date().toISOString();
    const spines = worlds.map(([card, bytes]): [Spine, Bytes] => [spineOf(card), bytes]);
    const { text, leftOut } = await ask(
      "backup",
      spines,
      settings.value.lastWorld || undefined,
      now,
    );
    download(fileName(`backup ${now.slice(0, 10)}`, ".json"), text);
    prefer({ lastBackup: now });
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
