// Pins any record on the map, and shows or hides its pin from the players.

import { MapPin, MapPinOff } from "lucide";
import { Button } from "../../ui/icon.tsx";
import { useWorld } from "../components/hooks.ts";
import { Picker } from "../components/picker.tsx";
import type { Point } from "../components/viewport.tsx";
import { ask } from "../engine/client.ts";
import type { Collection, RecordId } from "../engine/types.ts";
import { attempt } from "../notices.ts";
import { KINDS } from "../records/kinds.ts";
import { go } from "../route.ts";
import { announceEdit, edit, worldAddress } from "../session.ts";
import { say } from "../words.ts";
import { pinning } from "./button.tsx";

const LISTS = (Object.keys(KINDS) as Collection[]).filter((list) => list !== "rotas");

/** Pins the record in hand at a point, which is in fractions of the map. */
export function pinAt(at: Point): Promise<void> {
  return attempt(async () => {
    if (!pinning.value) throw new Error(say("pinChooseFirst"));
    const { list, id, name } = pinning.value;
    await edit({ op: "map", change: { pin: { record: { list, id }, at } } });
    pinning.value = undefined;
    go(worldAddress("map", list, id));
    announceEdit(say("pinPlaced", { name }));
  });
}

export function PinCard() {
  return (
    <div class="card aim">
      <Picker
        label={say("pinWhich")}
        placeholder={say("pinWhich")}
        lists={LISTS}
        shown={pinning.value?.name ?? ""}
        onPick={(row) => {
          pinning.value = row && { list: row.list, id: row.id, name: row.title };
        }}
      />
      {pinning.value && <p>{say("pinWhere", { name: pinning.value.name })}</p>}
    </div>
  );
}

/** What can be done with the pin of the record that is open beside the map, if it has one. */
export function PinControls({ record }: { record: RecordId }) {
  const sheet = useWorld(() => ask("sheet", record.list, record.id), [record.list, record.id]);
  const pin = sheet?.marks.alfinete;
  if (!pin) return null;
  const reveal = (revealed: boolean) =>
    attempt(async () => {
      await edit({ op: "map", change: { reveal_pin: { record, revealed } } });
      announceEdit(say(revealed ? "pinRevealed" : "pinHidden"));
    });
  const remove = () =>
    attempt(async () => {
      await edit({ op: "map", change: { pin: { record, at: null } } });
      announceEdit(say("pinRemoved"));
    });
  return (
    <div class="tools pinned">
      <label class="check">
        <input
          type="checkbox"
          checked={Boolean(pin.revelado)}
          onChange={({ currentTarget }) => reveal(currentTarget.checked)}
        />
        {say("pinSeen")}
      </label>
      <Button
        icon={MapPin}
        label={say("pinMove")}
        bare
        onClick={() => {
          pinning.value = { ...record, name: sheet.entry.title };
        }}
      />
      <Button icon={MapPinOff} label={say("pinRemove")} bare onClick={remove} />
      {pin.revelado && !sheet.knowledge?.known && <p class="hint">{say("pinOfUnknown")}</p>}
    </div>
  );
}
