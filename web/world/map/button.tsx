// The button that leads from a record to the map.

import { Map as MapIcon } from "lucide";
import { Button } from "../../ui/icon.tsx";
import type { Sheet } from "../engine/types.ts";
import { go, route } from "../route.ts";
import { worldAddress } from "../session.ts";
import { say } from "../words.ts";

export function MapButton({ sheet: { list, id, fields } }: { sheet: Sheet }) {
  if (route.value[2] === "map" || (fields.celula ?? fields.capital_id ?? null) === null)
    return null;
  const show = () => go(worldAddress("map", list, id));
  return <Button icon={MapIcon} label={say("showOnMap")} bare onClick={show} />;
}
