// Backups, the cloud copy, lore files, and erasing everything.

import { Archive, BookPlus, Download, Library, Pencil, ShieldCheck, Trash2, Upload } from "lucide";
import { useState } from "preact/hooks";
import { Button, FileButton } from "../../ui/icon.tsx";
import { local, perTab } from "../../ui/storage.ts";
import { CloudPanel } from "../cloud/panel.tsx";
import { confirmed } from "../components/dialog.tsx";
import { useAsync } from "../components/hooks.ts";
import { ask } from "../engine/client.ts";
import { isOnThisComputer } from "../hosting.ts";
import { announce, attempt } from "../notices.ts";
import { address, go } from "../route.ts";
import { showExports } from "../screens/exports.tsx";
import { rename } from "../screens/library.tsx";
import { card, discardChanges, saveNow } from "../session.ts";
import { forgetNotice } from "../store/consent.ts";
import { cards, eraseAll } from "../store/library.ts";
import { settings, updateSettings } from "../store/settings.ts";
import { lore, setLore } from "../store/user-files.ts";
import { backUp, importFile, readFileBytes } from "../transfer.tsx";
import { formatDate, formatNumber, say } from "../words.ts";

const MAX_LORE_MB = 16;

function addLore(file: File) {
  return attempt(
    async () => {
      const text = await ask("decode", await readFileBytes(file, MAX_LORE_MB));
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
    await saveNow();
    await discardChanges();
    await eraseAll();
    local.erase("worldforge.");
    perTab.erase("worldforge.");
    forgetNotice();
    history.replaceState(null, "", address());
    location.reload();
  });
}

function StorageUsage() {
  const [asked, setAsked] = useState(0);
  const estimate = useAsync(
    async () => ({
      isPersistent: await navigator.storage?.persisted?.(),
      ...(await navigator.storage?.estimate?.()),
    }),
    [asked, cards.value],
  );
  const megabytes = (bytes = 0) => formatNumber(Math.ceil(bytes / 2 ** 20));
  if (!estimate) return null;
  return (
    <>
      <p class="hint">
        {estimate.quota !== undefined &&
          `${say("roomUsed", { used: megabytes(estimate.usage), quota: megabytes(estimate.quota) })} `}
        {say(
          estimate.isPersistent ? "persistent" : asked > 0 ? "persistenceRefused" : "notPersistent",
        )}
      </p>
      {estimate.isPersistent === false && (
        <Button
          icon={ShieldCheck}
          label={say("askPersistence")}
          onClick={() => navigator.storage.persist().then(() => setAsked(asked + 1))}
        />
      )}
    </>
  );
}

export function DataSettings() {
  const [open, { lastBackup }] = [card.value, settings.value];
  return (
    <>
      <section class="card">
        <h2>{say("backups")}</h2>
        <p>
          {lastBackup ? say("lastBackup", { when: formatDate(lastBackup) }) : say("neverBackedUp")}
        </p>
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
        <StorageUsage />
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
      <CloudPanel />
      <section class="card">
        <h2>{say("drafts")}</h2>
        <p class="hint">{say("draftsAbout")}</p>
        {isOnThisComputer ? (
          <label class="check">
            <input
              type="checkbox"
              checked={settings.value.drafts}
              onChange={({ currentTarget }) => updateSettings({ drafts: currentTarget.checked })}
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
