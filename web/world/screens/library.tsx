// Every world in this browser, with its snapshots, and the bin.

import { Archive, Copy, Download, Globe, History, Pencil, Plus, Trash2, Upload } from "lucide";
import { useState } from "preact/hooks";
import { Button, FileButton, Icon } from "../../ui/icon.tsx";
import { askName, choose, confirmed, Dialog, showDialog } from "../components/dialog.tsx";
import { useAsync } from "../components/hooks.ts";
import { download, fileName } from "../download.ts";
import { ask } from "../engine/client.ts";
import { announce, attempt } from "../notices.ts";
import { address, go } from "../route.ts";
import { discardChanges, renameOpen, saveNow, syncWithLibrary, worldId } from "../session.ts";
import { type Card, getExtra } from "../store/database.ts";
import * as library from "../store/library.ts";
import { BIN_DAYS, bin, destroy, snapshotsOf } from "../store/snapshots.ts";
import { backUp, exportWorld, importFile } from "../transfer.tsx";
import { formatDate, formatNumber, say } from "../words.ts";

const CARDS_PER_PAGE = 60;

/** Saves the open world, and then runs `act` on the stored card and bytes of the world `id`. */
function withLatest(
  id: string,
  act: (card: Card, bytes: Uint8Array<ArrayBuffer>) => Promise<void>,
) {
  return attempt(async () => {
    await saveNow();
    const found = await library.load(id);
    if (found) await act(...found);
  });
}

export async function rename({ id, name: before }: Card) {
  const name = await askName(say("rename"), before);
  if (!name || name === before) return;
  await withLatest(id, async (card, bytes) => {
    if (id === worldId.value) {
      await renameOpen(name);
    } else await library.save({ ...card, name }, await ask("renamed", bytes, name));
    announce(say("renamed", { name }));
  });
}

function duplicate({ id }: Card) {
  return withLatest(id, async ({ name, summary }, bytes) => {
    const copy = await library.add({ entry: { name: say("copyName", { name }) }, bytes, summary });
    announce(say("duplicated", { name: copy.name }));
  });
}

async function remove({ id, name }: Card) {
  const choice = await choose(
    say("deleteTitle", { name }),
    <p>{say("deleteWorldAbout", { days: BIN_DAYS })}</p>,
    [
      { value: "forGood", label: say("deleteForGood"), danger: true },
      { value: "bin", label: say("moveToBin") },
    ],
  );
  if (!choice) return;
  await attempt(async () => {
    await saveNow();
    await library.remove(id, choice === "forGood");
    if (id === worldId.value) await discardChanges();
    announce(say("deleted", { name }));
  });
}

export function downloadAsStored(card: Card): Promise<void> {
  return attempt(async () => download(fileName(card.name, ".json"), await library.bytesOf(card)));
}

function facts({ summary }: Card): string {
  if (!summary) return say("needsRepair");
  const { date, turn, kingdoms, cities, npcs } = summary;
  const counts = say("worldFacts", {
    turn,
    kingdoms: formatNumber(kingdoms),
    cities: formatNumber(cities),
    npcs: formatNumber(npcs),
  });
  return date ? `${date} · ${counts}` : counts;
}

function WorldCard({ card }: { card: Card }) {
  const thumbnail = useAsync(() => getExtra(`thumbnail ${card.id}`), [card.id]);
  const named = (phrase: Parameters<typeof say>[0]) => `${say(phrase)}: ${card.name}`;
  return (
    <li class="card">
      <a href={address("w", card.id)} aria-current={card.id === worldId.value ? "true" : undefined}>
        <span class="thumbnail">
          {thumbnail ? <img src={thumbnail} alt="" /> : <Icon of={Globe} />}
        </span>
        <h2>{card.name}</h2>
      </a>
      <p>{facts(card)}</p>
      <p class="hint">{say("changedAt", { when: formatDate(card.updatedAt) })}</p>
      <div class="tools">
        <Button
          icon={Pencil}
          label={named("rename")}
          bare
          disabled={!card.summary}
          onClick={() => rename(card)}
        />
        <Button icon={Copy} label={named("duplicate")} bare onClick={() => duplicate(card)} />
        <Button
          icon={Download}
          label={named("export")}
          bare
          onClick={() => (card.summary ? exportWorld(card) : downloadAsStored(card))}
        />
        <Button
          icon={History}
          label={named("snapshots")}
          bare
          onClick={() => showSnapshots(card)}
        />
        <Button icon={Trash2} label={named("delete")} bare onClick={() => remove(card)} />
      </div>
    </li>
  );
}

export function LibraryScreen() {
  const [shown, setShown] = useState(CARDS_PER_PAGE);
  const cards = library.cards.value;
  return (
    <div class="page">
      <header class="heading">
        <h1>{say("library")}</h1>
        <div class="tools">
          <FileButton
            icon={Upload}
            label={say("importFile")}
            accept=".json,.map,application/json"
            onFile={importFile}
          />
          <Button
            icon={Archive}
            label={say("fullBackup")}
            disabled={cards.length === 0}
            onClick={backUp}
          />
          <Button
            icon={Plus}
            label={say("newWorld")}
            kind="primary"
            onClick={() => go(address("new"))}
          />
        </div>
      </header>
      {cards.length === 0 && <p class="empty">{say("emptyLibrary")}</p>}
      <ul class="shelf" aria-label={say("worlds")}>
        {cards.slice(0, shown).map((card) => (
          <WorldCard key={card.id} card={card} />
        ))}
      </ul>
      {cards.length > shown && (
        <Button
          label={say("andMore", { count: formatNumber(cards.length - shown) })}
          onClick={() => setShown(shown + 5 * CARDS_PER_PAGE)}
        />
      )}
      <Bin />
    </div>
  );
}

function Bin() {
  const binned = useAsync(bin, [library.cards.value]) ?? [];
  const putBack = (card: Card) =>
    attempt(async () => {
      await library.takeFromBin(card);
      await syncWithLibrary();
      announce(say("putBackDone", { name: card.name }));
    });
  const deleteForGood = async (card: Card) => {
    if (
      !(await confirmed(
        say("deleteTitle", { name: card.name }),
        <p>{say("cannotUndo")}</p>,
        say("deleteForGood"),
      ))
    )
      return;
    await attempt(() => library.change((tx) => destroy(tx, card)));
  };
  if (binned.length === 0) return null;
  return (
    <section class="card">
      <h2>{say("bin")}</h2>
      <p class="hint">{say("binAbout", { days: BIN_DAYS })}</p>
      <ul class="entries">
        {binned.map(({ card, takenAt }) => (
          <li key={card.body}>
            <span>
              <b>{card.name}</b> <small>{formatDate(takenAt)}</small>
            </span>
            <Button label={say("putBack")} onClick={() => putBack(card)} />
            <Button
              icon={Trash2}
              label={`${say("deleteForGood")}: ${card.name}`}
              bare
              onClick={() => deleteForGood(card)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}

function showSnapshots(card: Card) {
  return showDialog((close) => (
    <Dialog title={`${say("snapshots")}: ${card.name}`} onDismiss={() => close()}>
      <Snapshots world={card.id} onOpen={() => close()} />
    </Dialog>
  ));
}

/** A snapshot opens as a new world, so that looking at one can lose nothing. */
export function Snapshots({ world, onOpen }: { world: string; onOpen?(): void }) {
  const snapshots = useAsync(() => snapshotsOf(world), [world]);
  const reopen = (card: Card) =>
    attempt(async () => {
      onOpen?.();
      const name = `${card.name} (${formatDate(card.updatedAt)})`;
      const copy = await library.add({
        entry: { name },
        bytes: await library.bytesOf(card),
        summary: card.summary,
      });
      go(address("w", copy.id));
      announce(say("duplicated", { name }));
    });
  return (
    <>
      <p class="hint">{say(snapshots?.length === 0 ? "noSnapshots" : "snapshotsAbout")}</p>
      <ul class="entries">
        {snapshots?.map(({ card }) => (
          <li key={card.body}>
            <span>
              <b>{formatDate(card.updatedAt)}</b> <small>{facts(card)}</small>
            </span>
            <Button label={say("openAsCopy")} onClick={() => reopen(card)} />
          </li>
        ))}
      </ul>
    </>
  );
}
