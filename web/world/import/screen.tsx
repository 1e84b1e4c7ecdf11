// The import screen: sheets and notes with a preview, a picture as the map, or Azgaar's map.

import { FileSpreadsheet, FolderOpen, Globe, Image } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { Button, FileButton } from "../../ui/icon.tsx";
import { useWorld } from "../components/hooks.ts";
import type { Choices } from "../engine/types.ts";
import { setBackdrop } from "../map/backdrop.tsx";
import { attempt, errorMessage } from "../notices.ts";
import { go } from "../route.ts";
import { announceEdit, editFrom, worldAddress } from "../session.ts";
import { importFile } from "../transfer.tsx";
import { formatNumber, say, words } from "../words.ts";
import { Conflicts } from "./conflicts.tsx";
import { type ImportFiles, openImport } from "./files.ts";
import { Changes, Links } from "./preview.tsx";
import { Sources } from "./sources.tsx";
import "../style/import.css";

const NO_CHOICES: Choices = { lists: {}, columns: {}, city: null, take_file: [] };

export function ImportScreen() {
  const [files, setFiles] = useState<ImportFiles>();
  const read = (_: File, files: File[]) => attempt(async () => setFiles(await openImport(files)));
  return (
    <div class="page narrow bringing">
      <h1>{say("bring")}</h1>
      {files ? (
        <Review files={files} close={() => setFiles(undefined)} />
      ) : (
        <>
          <section class="card">
            <h2>{say("bringNotes")}</h2>
            <p class="hint">{say("bringNotesAbout")}</p>
            <div class="tools">
              <FileButton
                icon={FileSpreadsheet}
                label={say("chooseFiles")}
                multiple
                onFile={read}
              />
              <FileButton icon={FolderOpen} label={say("chooseFolder")} folder onFile={read} />
            </div>
          </section>
          <section class="card">
            <h2>{say("bringPicture")}</h2>
            <p class="hint">{say("pictureAbout")}</p>
            <FileButton
              icon={Image}
              label={say("usePicture")}
              accept="image/*"
              onFile={setBackdrop}
            />
          </section>
          <section class="card">
            <h2>{say("bringAzgaar")}</h2>
            <p class="hint">{say("bringAzgaarAbout")}</p>
            <FileButton
              icon={Globe}
              label={say("chooseAzgaar")}
              accept=".json,.map,.gz,.zip"
              onFile={importFile}
            />
          </section>
        </>
      )}
    </div>
  );
}

function Review({ files, close }: { files: ImportFiles; close(): void }) {
  const [choices, setChoices] = useState(NO_CHOICES);
  useEffect(() => files.close, [files]);
  const found = useWorld(
    async () => ({
      choices,
      preview: await files.preview(choices).catch(errorMessage),
    }),
    [choices],
  );
  if (!found) return <p class="empty">{say("reading")}</p>;
  const preview = typeof found.preview === "object" ? found.preview : undefined;
  const problems = preview?.problems ?? [String(found.preview)];
  const added = preview?.changes.filter(({ updates }) => updates.length === 0).length ?? 0;
  const counts = {
    added: formatNumber(added),
    updated: formatNumber((preview?.changes.length ?? 0) - added),
    same: formatNumber(preview?.unchanged ?? 0),
  };
  const sources = preview && <Sources preview={preview} choices={choices} onChoices={setChoices} />;
  // WorldForge's own export has no columns to map, so its changes are shown first.
  const isPlain = problems.length === 0 && preview?.sources.every((it) => it.columns.length === 0);
  const apply = () =>
    attempt(async () => {
      await editFrom(async () => {
        const { edit } = await files.preview(choices);
        if (!edit) throw new Error(words.value.problems.gone);
        return { edit };
      });
      const list = preview?.changes[0]?.list ?? "";
      go(worldAddress(list === "errantes" ? "npcs" : list));
      announceEdit(say("brought", counts));
    });
  return (
    <>
      {problems.length > 0 && (
        <p role="alert" class="fault">
          {[say("nothingChanged"), ...problems.slice(0, 20)].join("\n")}
        </p>
      )}
      {!isPlain && sources}
      {preview && (
        <>
          <Conflicts conflicts={preview.conflicts} choices={choices} onChoices={setChoices} />
          <Changes preview={preview} choices={choices} onChoices={setChoices} />
          <Links links={preview.links} />
        </>
      )}
      {isPlain && sources}
      <footer class="card">
        <p class="hint">{problems.length === 0 && say("willBring", counts)}</p>
        <Button label={say("cancel")} kind="quiet" onClick={close} />
        <Button
          label={say("bringIn")}
          kind="primary"
          disabled={!preview?.edit || found.choices !== choices}
          onClick={apply}
        />
      </footer>
    </>
  );
}
