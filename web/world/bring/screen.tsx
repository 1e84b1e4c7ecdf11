// Bringing a campaign in: sheets and notes with a preview, a picture as the map, or Azgaar's map.

import { FileSpreadsheet, FolderOpen, Globe, Image } from "lucide";
import { useState } from "preact/hooks";
import { Button, FileButton } from "../../ui/icon.tsx";
import { consult } from "../engine/client.ts";
import type { Choices } from "../engine/types.ts";
import { layBackdrop } from "../map/backdrop.tsx";
import { attempt, explain } from "../notices.ts";
import { useWorld } from "../parts/reading.ts";
import { go } from "../route.ts";
import { announceEdit, editFrom, within } from "../session.ts";
import { importFile } from "../transfer.tsx";
import { figure, say, words } from "../words.ts";
import { Conflicts } from "./conflicts.tsx";
import { type Cargo, cargoOf } from "./files.ts";
import { Changes, Links, Sources } from "./preview.tsx";
import "../style/bring.css";

const UNCHOSEN: Choices = { lists: {}, columns: {}, city: null, take_file: [] };

export function BringScreen() {
  const [cargo, setCargo] = useState<Cargo>();
  const read = (_: File, files: File[]) => attempt(async () => setCargo(await cargoOf(files)));
  return (
    <div class="page narrow bringing">
      <h1>{say("bring")}</h1>
      {cargo ? (
        <Review cargo={cargo} close={() => setCargo(undefined)} />
      ) : (
        <>
          <section class="card">
            <h2>{say("bringNotes")}</h2>
            <p class="hint">{say("bringNotesAbout")}</p>
            <div class="tools">
              <FileButton
                icon={FileSpreadsheet}
                label={say("chooseFiles")}
                accept=".csv,.tsv,.md,.markdown,image/*"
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
              onFile={layBackdrop}
            />
          </section>
          <section class="card">
            <h2>{say("bringAzgaar")}</h2>
            <p class="hint">{say("bringAzgaarAbout")}</p>
            <FileButton
              icon={Globe}
              label={say("chooseAzgaar")}
              accept=".json,.map"
              onFile={importFile}
            />
          </section>
        </>
      )}
    </div>
  );
}

function Review({ cargo, close }: { cargo: Cargo; close(): void }) {
  const [choices, setChoices] = useState(UNCHOSEN);
  const found = useWorld(
    async () => ({ choices, preview: await consult("preview", cargo, choices).catch(explain) }),
    [choices],
  );
  if (!found) return <p class="empty">{say("reading")}</p>;
  const preview = typeof found.preview === "object" ? found.preview : undefined;
  const problems = preview?.problems ?? [String(found.preview)];
  const added = preview?.changes.filter(({ updates }) => updates.length === 0).length ?? 0;
  const counts = {
    added: figure(added),
    updated: figure((preview?.changes.length ?? 0) - added),
    same: figure(preview?.unchanged ?? 0),
  };
  const sources = preview && (
    <Sources sources={preview.sources} choices={choices} onChoices={setChoices} />
  );
  // Our own export has no columns to settle, so what it would change comes first.
  const isPlain = problems.length === 0 && preview?.sources.every((it) => it.columns.length === 0);
  const apply = () =>
    attempt(async () => {
      await editFrom(async () => {
        const { edit } = await consult("preview", cargo, choices);
        if (!edit) throw new Error(words.value.problems.gone);
        return { edit };
      });
      go(within(preview?.changes[0]?.list ?? ""));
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
