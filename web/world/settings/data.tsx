// Backups, the cloud copy, lore files, and erasing everything.

import { Archive, BookPlus, Download, Library, Pencil, ShieldCheck, Trash2, Upload } from "lucide";
import { useState } from "preact/hooks";
import { Button, FileButton } from "../../ui/icon.tsx";
import { local, perTab } from "../../ui/storage.ts";
import { Cloud } from "../cloud/panel.tsx";
import { ask } from "../engine/client.ts";
import { announce, attempt } from "../notices.ts";
import { confirmed } from "../parts/dialog.tsx";
import { useAnswer } from "../parts/reading.ts";
import { isOnThisComputer } from "../release.ts";
import { address, go } from "../route.ts";
import { showExports } from "../screens/exports.tsx";
import { rename } from "../screens/library.tsx";
import { card, discard, flush } from "../session.ts";
import { lore, setLore } from "../store/belongings.ts";
import { forgetNotice } from "../store/consent.ts";
import { cards, eraseAll } from "../store/library.ts";
import { prefer, settings } from "../store/settings.ts";
import { backUp, bytesIn, importFile } from "../transfer.tsx";
import { figure, moment, say } from "../words.ts";

const LARGEST_LORE_MB = 16;

function addLore(file: File) {
  return attempt(
    async () => {
      const text = await ask("decode", await bytesIn(file, LARGEST_LORE_MB));
      await setLore([...lore.value.filter(([name]) => name !== file.name), [file.name, text]]);
      announce(say("loreAdded", { file: file.name }));
    },
    say("cannotImport", { file: file.name }),
  );
}

async function erase() {
  if (
    !(await confirmed(
      say("eraseTitle"),
      <p>{say("eraseWarning", { count: cards.value.length })}</p>,
      say("erase"),
    ))
  )
    return;
  await attempt(async () => {
    await flush();
    await discard();
    await eraseAll();
    local.erase("worldforge.");
    perTab.erase("worldforge.");
    forgetNotice();
    history.replaceState(null, "", address());
    location.reload();
  });
}

function Room() {
  const [asked, setAsked] = useState(0);
  const room = useAnswer(
    async () => ({
      isPersistent: await navigator.storage?.persisted?.(),
      ...(await navigator.storage?.estimate?.()),
    }),
    [asked, cards.value],
  );
  const megabytes = (bytes = 0) => figure(Math.ceil(bytes / 2 ** 20));
  if (!room) return null;
  return (
    <>
      <p class="hint">
        {room.quota !== undefined &&
          `${say("roomUsed", { used: megabytes(room.usage), quota: megabytes(room.quota) })} `}
        {say(room.isPersistent ? "persistent" : asked > 0 ? "persistenceRefused" : "notPersistent")}
      </p>
      {room.isPersistent === false && (
        <Button
          icon={ShieldCheck}
          label={say("askPersistence")}
          onClick={() => navigator.storage.persist().then(() => setAsked(asked + 1))}
        />
      )}
    </>
  );
}

export function Data() {
  const [open, { lastBackup }] = [card.value, settings.value];
  return (
    <>
      <section class="card">
        <h2>{say("backups")}</h2>
        <p>{lastBackup ? say("lastBackup", { when: moment(lastBackup) }) : say("neverBackedUp")}</p>
        <p class="hint">{`${say("backupWhy")} ${say("backupReadable")}`}</p>
        <div class="tools">
          <Button
            icon={Archive}
            label={say("fullBackup")}
            kind="primary"
            disabled={cards.value.length === 0 && !open}
            onClick={backUp}
          />
          <FileButton
            icon={Upload}
            label={say("importFile")}
            accept=".json,.map,application/json"
            onFile={importFile}
          />
          <Button icon={Library} label={say("library")} onClick={() => go(address("library"))} />
        </div>
        <Room />
      </section>
      {open && (
        <section class="card">
          <h2>{open.name}</h2>
          <div class="tools">
            <Button icon={Pencil} label={say("rename")} onClick={() => rename(open)} />
            <Button icon={Download} label={say("export")} onClick={showExports} />
          </div>
        </section>
      )}
      <Cloud />
      <section class="card">
        <h2>{say("drafts")}</h2>
        <p class="hint">{say("draftsAbout")}</p>
        {isOnThisComputer ? (
          <label class="check">
            <input
              type="checkbox"
              checked={settings.value.drafts}
              onChange={({ currentTarget }) => prefer({ drafts: currentTarget.checked })}
            />
            {say("draftsOn")}
          </label>
        ) : (
          <p>{say("draftsElsewhere")}</p>
        )}
      </section>
      <section class="card">
        <h2>{say("ownLore")}</h2>
        <p class="hint">{say("ownLoreAbout")}</p>
        <ul class="entries">
          {lore.value.map(([name]) => (
            <li key={name}>
              <span>{name}</span>
              <Button
                icon={Trash2}
                label={`${say("remove")}: ${name}`}
                bare
                onClick={() =>
                  attempt(() => setLore(lore.value.filter(([other]) => other !== name)))
                }
              />
            </li>
          ))}
        </ul>
        <FileButton icon={BookPlus} label={say("addLore")} accept=".toml" onFile={addLore} />
      </section>
      <section class="card">
        <h2>{say("eraseTitle")}</h2>
        <p class="hint">{say("eraseAbout")}</p>
        <Button icon={Trash2} label={say("erase")} kind="danger" onClick={erase} />
      </section>
    </>
  );
}
