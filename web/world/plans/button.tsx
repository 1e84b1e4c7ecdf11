// The button that leads from a record to the plan that it has, or is keyed on.

import { DoorOpen, MapPinned } from "lucide";
import { Button } from "../../ui/icon.tsx";
import type { Sheet } from "../engine/types.ts";
import { go } from "../route.ts";
import { worldAddress } from "../session.ts";
import { say } from "../words.ts";

export function PlanButton({ sheet: { list, id, fields } }: { sheet: Sheet }) {
  if (list !== "cidades" && list !== "lugares") return null;
  const isLair = list === "lugares" && (fields.celula ?? fields.monstro_id ?? null) !== null;
  const city = list === "cidades" ? id : String(fields.cidade_id ?? "");
  if (!isLair && !city) return null;
  return (
    <Button
      icon={isLair ? DoorOpen : MapPinned}
      label={say(isLair ? "planRooms" : "planStreets")}
      shy
      onClick={() => go(worldAddress("plan", ...(isLair ? [list, id] : ["cidades", city])))}
    />
  );
}
