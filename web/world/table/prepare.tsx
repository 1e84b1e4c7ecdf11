// Preparing an evening, and printing its pack.

import { Download, Printer, ScrollText } from "lucide";
import { useState } from "preact/hooks";
import { Button, Icon } from "../../ui/icon.tsx";
import { Dialog, showDialog } from "../components/dialog.tsx";
import { useAsync } from "../components/hooks.ts";
import { Picker } from "../components/picker.tsx";
import { download, fileName } from "../download.ts";
import { ask } from "../engine/client.ts";
import type { Edit } from "../engine/types.ts";
import { attempt } from "../notices.ts";
import { go } from "../route.ts";
import { announceEdit, editFrom, worldAddress } from "../session.ts";
import { say } from "../words.ts";
import type { Evening, EveningOrder, Pack } from "./types.ts";

/** Applies the edit that the engine works out, with no other change in between. */
export function applyEdit(make: () => Promise<Edit>) {
  return editFrom(async () => ({ edit: await make() }));
}

export async function prepare(order: EveningOrder): Promise<void> {
  await applyEdit(() => ask("prepareEvening", order));
  go(worldAddress("table"));
  announceEdit(say("eveningPrepared"));
}

/** The order that would keep an evening's party and rules. */
export function sameParty({ nivel, herois, regras_proprias }: Evening): EveningOrder {
  return { level: nivel, heroes: herois, own_rules: regras_proprias };
}

export function PrepareForm({ evening, onDone }: { evening: Evening; onDone?(): void }) {
  const [city, setCity] = useState(evening.cidade_id);
  const name = useAsync(() => ask("label", "cidades", city), [city]);
  async function submit(form: FormData) {
    const isMoved = city !== evening.cidade_id;
    await prepare({
      city: isMoved ? city : undefined,
      quest: isMoved ? undefined : evening.missao_ids[0],
      level: Number(form.get("level")),
      heroes: Number(form.get("heroes")),
      own_rules: !form.has("fifth"),
      variant: evening.variante + Number(form.has("another")),
    });
    onDone?.();
  }
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        const form = new FormData(event.currentTarget);
        attempt(() => submit(form));
      }}
    >
      <div class="field">
        <span aria-hidden="true">{say("partyIsIn")}</span>
        <Picker
          label={say("partyIsIn")}
          lists={["cidades"]}
          shown={name ?? ""}
          onPick={(row) => row && setCity(row.id)}
        />
      </div>
      <div class="fields small">
        <label class="field">
          {say("heroCount")}
          <input
            name="heroes"
            type="number"
            min={1}
            max={8}
            defaultValue={evening.herois}
            required
          />
        </label>
        <label class="field">
          {say("heroLevel")}
          <input
            name="level"
            type="number"
            min={1}
            max={20}
            defaultValue={evening.nivel}
            required
          />
        </label>
      </div>
      <label class="check">
        <input name="fifth" type="checkbox" defaultChecked={!evening.regras_proprias} />
        {say("fifthEditionNumbers")}
      </label>
      {evening.missao_ids.length > 0 && (
        <label class="check">
          <input name="another" type="checkbox" />
          {say("anotherOpening")}
        </label>
      )}
      <footer>
        <button type="submit" class="button primary">
          <Icon of={ScrollText} /> {say("prepare")}
        </button>
      </footer>
    </form>
  );
}

export function showPrepareForm(evening: Evening) {
  return showDialog((close) => (
    <Dialog title={say("changeEvening")} onDismiss={() => close()}>
      <PrepareForm evening={evening} onDone={() => close()} />
    </Dialog>
  ));
}

/** Opens the browser's dialog for printing a page that has no script. */
function printPage(html: string): void {
  document.querySelector("iframe.printing")?.remove();
  const frame = Object.assign(document.createElement("iframe"), {
    className: "printing unseen",
    srcdoc: html,
  });
  frame.ariaHidden = "true";
  frame.tabIndex = -1;
  frame.addEventListener("load", () => frame.contentWindow?.print());
  document.body.append(frame);
}

function PrintOptions({ pack, close }: { pack: Pack; close(): void }) {
  const [forPlayers, setForPlayers] = useState(false);
  const [isGrey, setGrey] = useState(false);
  const write = (use: (html: string) => void) =>
    attempt(async () => {
      const html = await ask("printPack", forPlayers, isGrey);
      close();
      use(html);
    });
  const name = fileName(forPlayers ? say("playersFile") : pack.title, ".html");
  return (
    <Dialog title={say("printPack")} onDismiss={close}>
      <p class="hint">{say("printAbout")}</p>
      <label class="check">
        <input type="checkbox" checked={isGrey} onChange={() => setGrey(!isGrey)} />
        {say("packInGrey")}
      </label>
      <label class="check">
        <input type="checkbox" checked={forPlayers} onChange={() => setForPlayers(!forPlayers)} />
        {say("packForPlayers")}
      </label>
      <footer>
        <Button
          icon={Download}
          label={say("downloadPack")}
          onClick={() => write((html) => download(name, html))}
        />
        <Button
          icon={Printer}
          label={say("printPack")}
          kind="primary"
          onClick={() => write(printPage)}
        />
      </footer>
    </Dialog>
  );
}

export function showPrintOptions(pack: Pack) {
  return showDialog((close) => <PrintOptions pack={pack} close={() => close()} />);
}
