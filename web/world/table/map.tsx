// The map at the table: the evening's site, whose rooms a tap reveals, or its town.

import { useLayoutEffect, useState } from "preact/hooks";
import { Button } from "../../ui/icon.tsx";
import type { RecordId } from "../engine/types.ts";
import { attempt } from "../notices.ts";
import { changePlan, PlanMap, usePlan } from "../plans/view.tsx";
import { say } from "../words.ts";
import { focus } from "./stage.tsx";

export async function revealRoom(site: RecordId, room: number, revealed: boolean): Promise<void> {
  await changePlan(site, { op: "reveal", rooms: [room], revealed });
  focus.value = { site, room };
}

export function TableMap({ site, town }: { site?: RecordId; town: string }) {
  const [isInTown, setInTown] = useState(false);
  const lair = site?.list === "lugares" ? site : undefined;
  const streets: RecordId = lair || !site ? { list: "cidades", id: town } : site;
  const shown = lair && !isInTown ? lair : streets;
  const sheet = usePlan(shown, { without_frame: true });
  useLayoutEffect(() => {
    // The second window shows another town only once the party is there.
    const site = shown === lair ? lair : null;
    if (focus.peek().site?.id !== site?.id) focus.value = { site, room: null };
  }, [shown.id]);
  if (!sheet) return null;

  function tap(number: number) {
    const room = sheet?.rooms[number - 1];
    if (!room || shown !== lair) return;
    if (room.revealed) focus.value = { site: lair, room: number };
    else attempt(() => revealRoom(lair, number, true));
  }
  return (
    <>
      <PlanMap
        key={sheet.record.id}
        sheet={sheet}
        chosen={focus.value.room ?? undefined}
        onRoom={tap}
      />
      <div class="map-caption">
        <p class="hint">
          <b>{sheet.title}.</b>{" "}
          {shown === lair
            ? say("tapToReveal")
            : sheet.rooms.map(({ number, name }) => `${number} ${name}`).join(" · ")}
        </p>
        {lair && (
          <Button
            label={say(isInTown ? "tableSite" : "tableTown")}
            onClick={() => setInTown(!isInTown)}
          />
        )}
      </div>
    </>
  );
}
