// The screen of a lair's or a city's plan: its map, its key, and the game master's buttons.

import { signal } from "@preact/signals";
import { ArrowLeft, Contrast, Dices, Download, Eye, Gauge, Pencil, Printer } from "lucide";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, Icon } from "../../ui/icon.tsx";
import { useWorld } from "../components/hooks.ts";
import { ask } from "../engine/client.ts";
import type { RecordId } from "../engine/types.ts";
import { attempt } from "../notices.ts";
import { announceEdit, forPlayers, worldAddress } from "../session.ts";
import { type Phrase, say } from "../words.ts";
import { askLevel, askNewPlan, askRoomText, showExports } from "./dialogs.tsx";
import type { KeyedRoom, KeyedWay, PlanChange, PlanSheet } from "./types.ts";
import { changePlan, PlanKey, PlanMap, usePlan } from "./view.tsx";

const isPlain = signal(false);

export function PlanScreen({ path: [list, id = ""] }: { path: string[] }) {
  const record: RecordId = { list: list === "cidades" ? list : "lugares", id };
  // An address must not show players even the outside of a place that they have not heard of.
  const isKnown = useWorld(async () => (await ask("label", record.list, id)) !== undefined);
  const sheet = usePlan(record, { black_and_white: isPlain.value });
  if (sheet === null || isKnown === false) return <p class="empty">{say("noSuchRecord")}</p>;
  return sheet && isKnown ? <OpenPlan sheet={sheet} /> : null;
}

function OpenPlan({ sheet }: { sheet: PlanSheet }) {
  const { record } = sheet;
  const [chosen, choose] = useState<number>();
  const canEdit = !forPlayers.value && sheet.kind !== "cidade";
  // Only on opening, or Undo could never get past this edit.
  const wasKept = useRef(sheet.is_kept);
  useLayoutEffect(() => {
    if (!wasKept.current) attempt(() => changePlan(record, { op: "keep" }));
  }, []);

  const change = (wanted: PlanChange | Promise<PlanChange | undefined>, news?: Phrase) =>
    attempt(async () => {
      const made = await wanted;
      if (!made) return;
      await changePlan(record, made);
      if (news) announceEdit(say(news));
    });

  const roomTools = (room?: KeyedRoom) => (
    <div class="tools">
      {room && (
        <Button
          icon={Eye}
          label={say("planReveal", { number: room.number })}
          bare
          pressed={room.revealed}
          onClick={() => change({ op: "reveal", rooms: [room.number], revealed: !room.revealed })}
        />
      )}
      <Button
        icon={Pencil}
        label={room ? say("planEdit", { number: room.number }) : say("planEditNotes")}
        bare
        onClick={() => change(askRoomText(sheet, room), "planEdited")}
      />
      {room && (
        <Button
          icon={Dices}
          label={say("planReroll", { number: room.number })}
          bare
          onClick={() => change({ op: "reroll", room: room.number }, "rerolled")}
        />
      )}
    </div>
  );
  const wayTools = ({ barrier, number, found }: KeyedWay) =>
    barrier === "secreta" && (
      <label class="check">
        <input
          type="checkbox"
          checked={found}
          onChange={() => change({ op: "find", way: number, found: !found })}
        />
        {say("planFound")}
      </label>
    );

  return (
    <div class="map plan">
      <h1 class="unseen">{sheet.title}</h1>
      <section class="atlas" aria-label={say("plan")}>
        <div class="tools">
          <a class="button quiet" href={worldAddress(record.list, record.id)}>
            <Icon of={ArrowLeft} />
            <span>{say("planBack")}</span>
          </a>
          <Button
            icon={Contrast}
            label={say("planPlain")}
            bare
            pressed={isPlain.value}
            onClick={() => {
              isPlain.value = !isPlain.value;
            }}
          />
          <Button icon={Printer} label={say("planPrint")} shy onClick={() => print()} />
          <Button
            icon={Download}
            label={say("export")}
            shy
            onClick={() => showExports(sheet, isPlain.value)}
          />
          {canEdit && (
            <Button
              icon={Gauge}
              label={say("planLevel")}
              shy
              onClick={() => change(askLevel(sheet), "planEdited")}
            />
          )}
          {!forPlayers.value && (
            <Button
              icon={Dices}
              label={say("planRedraw")}
              shy
              onClick={() => change(askNewPlan(sheet), "planRedrawn")}
            />
          )}
        </div>
        <PlanMap sheet={sheet} chosen={chosen} onRoom={choose} />
      </section>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll it */}
      <aside class="pane" aria-label={say("planKey")} tabIndex={0}>
        <PlanKey sheet={sheet} chosen={chosen} {...(canEdit && { roomTools, wayTools })} />
      </aside>
    </div>
  );
}
