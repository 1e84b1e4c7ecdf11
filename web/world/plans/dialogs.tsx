// The forms of a plan: rewriting a room, drawing a new plan, and exporting one.

import { Download } from "lucide";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../ui/icon.tsx";
import { Dialog, showDialog } from "../components/dialog.tsx";
import { download, fileName } from "../download.ts";
import { ask } from "../engine/client.ts";
import { png } from "../map/drawing.ts";
import { attempt } from "../notices.ts";
import { forPlayers } from "../session.ts";
import { say } from "../words.ts";
import type { KeyedRoom, PlanChange, PlanKind, PlanOptions, PlanSheet } from "./types.ts";

const KINDS = ["mina", "cripta", "caverna", "torre", "templo", "solar", "naufragio"] as const;
const LEVELS = { min: 1, max: 20 };

function askForChange(
  title: string,
  label: string,
  fields: ComponentChildren,
  read: (value: (name: string) => string) => PlanChange,
) {
  return showDialog<PlanChange>((close) => (
    <Dialog title={title} onDismiss={() => close()}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          const form = new FormData(event.currentTarget);
          close(read((name) => String(form.get(name) ?? "")));
        }}
      >
        {fields}
        <footer>
          <Button label={say("cancel")} kind="quiet" onClick={() => close()} />
          <button type="submit" class="button primary">
            {label}
          </button>
        </footer>
      </form>
    </Dialog>
  ));
}

function Field({ label, name, text }: { label: string; name: string; text: string }) {
  return (
    <label class="field">
      {label}
      <textarea name={name} defaultValue={text} />
    </label>
  );
}

/** Without a `room`, it asks for the notes on the whole site. */
export function askRoomText(sheet: PlanSheet, room?: KeyedRoom) {
  const parts = (room?.parts ?? sheet.notes).filter(({ index }) => index !== null);
  const fields = (
    <>
      {room && (
        <>
          <label class="field">
            {say("planRoomName")}
            <input name="name" defaultValue={room.name} required pattern=".*\S.*" />
          </label>
          <Field label={say("planAloud")} name="aloud" text={room.aloud} />
        </>
      )}
      {parts.map(({ index, label, lead, text, monster }) => (
        // A monster's name is its record's. Anyone else's is part of the words.
        <Field
          key={index}
          label={`${label || say("planDetail")} ${monster ? lead : ""}`.trim()}
          name={`${index}`}
          text={`${monster ? "" : lead} ${text}`.trim()}
        />
      ))}
      <Field label={say("planAddPart")} name="new" text="" />
      <p class="hint">{say("planEditHint")}</p>
    </>
  );
  const title = room ? `${room.number}. ${room.name}` : sheet.title;
  return askForChange(title, say("save"), fields, (value) => ({
    op: "write",
    room: room?.number ?? 0,
    name: value("name"),
    aloud: value("aloud"),
    parts: [...parts, { index: null }].map(({ index }) => ({
      index,
      text: value(`${index ?? "new"}`),
    })),
  }));
}

export function askLevel(sheet: PlanSheet) {
  const fields = (
    <label class="field">
      {say("planLevelAbout")}
      <input name="level" type="number" defaultValue={sheet.level} required {...LEVELS} />
    </label>
  );
  return askForChange(say("planLevel"), say("save"), fields, (value) => ({
    op: "level",
    level: Number(value("level")),
  }));
}

export function askNewPlan(sheet: PlanSheet) {
  const fields = (
    <>
      <p>{say("planRedrawAbout")}</p>
      {sheet.kind !== "cidade" && (
        <label class="field">
          {say("planKind")}
          <select name="kind">
            {KINDS.map((kind) => (
              <option key={kind} value={kind} selected={kind === sheet.kind}>
                {say(`planKind_${kind}`)}
              </option>
            ))}
          </select>
        </label>
      )}
    </>
  );
  return askForChange(say("planRedraw"), say("planRedraw"), fields, (value) => ({
    op: "redraw",
    kind: (value("kind") || null) as PlanKind | null,
  }));
}

export function showExports(sheet: PlanSheet, isPlain: boolean) {
  return showDialog((close) => (
    <Dialog title={say("export")} onDismiss={() => close()}>
      <Exports sheet={sheet} isPlain={isPlain} />
    </Dialog>
  ));
}

function Exports({ sheet: { record, kind }, isPlain }: { sheet: PlanSheet; isPlain: boolean }) {
  const [chosen, choose] = useState<Partial<PlanOptions>>({ black_and_white: isPlain });
  const options = forPlayers.value ? { ...chosen, for_players: true, all_rooms: false } : chosen;
  const check = (option: keyof PlanOptions, label: string) => (
    <label class="check">
      <input
        type="checkbox"
        checked={chosen[option]}
        onChange={({ currentTarget }) => choose({ ...chosen, [option]: currentTarget.checked })}
      />
      {label}
    </label>
  );
  const tabletop = async () => {
    const picture = await png(await ask("tabletopPicture", record, options));
    return ask("tabletopFile", record, options, new Uint8Array(await picture.arrayBuffer()));
  };
  const formats: [string, string, (svg: string) => Promise<BlobPart> | BlobPart][] = [
    ["PNG", ".png", png],
    ["SVG", ".svg", (svg) => svg],
    ["Universal VTT", ".dd2vtt", tabletop],
  ];
  const save = ([, ending, make]: (typeof formats)[number]) =>
    attempt(async () => {
      // The players' file is named by their own copy, which may have no title.
      const { svg, title } = await ask("plan", record, options);
      const name = options.for_players ? `${title} ${say("planForPlayers")}` : title;
      download(fileName(name, ending), await make(svg));
    });
  return (
    <>
      {!forPlayers.value && check("for_players", say("exportForPlayers"))}
      {chosen.for_players && kind !== "cidade" && check("all_rooms", say("planAllRooms"))}
      {check("black_and_white", say("planPlain"))}
      <p class="hint">{say("planTabletopHint")}</p>
      <footer>
        {formats.map((format) => (
          <Button key={format[0]} icon={Download} label={format[0]} onClick={() => save(format)} />
        ))}
      </footer>
    </>
  );
}
