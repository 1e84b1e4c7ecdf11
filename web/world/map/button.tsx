// The button that leads from a record to the map: to show it there, or to pin it.

import { signal } from "@preact/signals";
import { Map as MapIcon, MapPin } from "lucide";
import { Button } from "../../ui/icon.tsx";
import type { RecordId, Sheet } from "../engine/types.ts";
import { forPlayers, go, route } from "../route.ts";
import { worldAddress } from "../session.ts";
import { say } from "../words.ts";

/** The record that the next click on the map will pin. */
export const pinning = signal<(RecordId & { name: string }) | undefined>(undefined);

export function MapButton({ sheet: { list, id, fields, marks, entry } }: { sheet: Sheet }) {
  const show = () => go(worldAddress("map", list, id));
  if ((marks.alfinete ?? fields.celula ?? fields.capital_id ?? null) !== null) {
    if (route.value[2] === "map") return null;
    return <Button icon={MapIcon} label={say("showOnMap")} bare onClick={show} />;
  }
  if (forPlayers.value || list === "rotas") return null;
  const pin = () => {
    pinning.value = { list, id, name: entry.title };
    show();
  };
  return <Button icon={MapPin} label={say("pinOnMap")} bare onClick={pin} />;
}
