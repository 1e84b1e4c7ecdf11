// What floats over the map: the choice of tool, the layers, and the distance between two cities.

import {
  Brush,
  Castle,
  Footprints,
  Hand,
  Image,
  ImageOff,
  Layers,
  MapPin,
  Move,
  Ruler,
  Type,
} from "lucide";
import { Button, FileButton, Icon } from "../../ui/icon.tsx";
import { Picker } from "../components/picker.tsx";
import { UnitChoice } from "../days/unit.tsx";
import type { Pin, Trail } from "../engine/types.ts";
import { forPlayers } from "../session.ts";
import { say, sayCount, words } from "../words.ts";
import { removeBackdrop, setBackdrop } from "./backdrop.tsx";
import { GROUND_LAYERS, NAME_LAYERS } from "./drawing.ts";

const TOOLS = {
  explore: Hand,
  measure: Ruler,
  journey: Footprints,
  place: Castle,
  move: Move,
  brush: Brush,
  name: Type,
  pin: MapPin,
};
export type Tool = keyof typeof TOOLS;

interface ToolbarProps {
  tool: Tool;
  hidden: string[];
  isPictured: boolean;
  onTool(tool: Tool): void;
  onHidden(hidden: string[]): void;
}

export function Toolbar({ tool, hidden, isPictured, onTool, onHidden }: ToolbarProps) {
  const tools = (Object.keys(TOOLS) as Tool[]).slice(0, forPlayers.value ? 2 : undefined);
  return (
    <div class="tools">
      {tools.map((each) => (
        <Button
          key={each}
          icon={TOOLS[each]}
          label={words.value.mapTools[each]}
          shy={each !== tool}
          pressed={each === tool}
          onClick={() => onTool(each)}
        />
      ))}
      <details class="layers">
        <summary class="button shy">
          <Icon of={Layers} />
          <span>{say("layers")}</span>
        </summary>
        <div class="card">
          {[...NAME_LAYERS, ...GROUND_LAYERS].map((layer) => (
            <label key={layer} class="check">
              <input
                type="checkbox"
                checked={!hidden.includes(layer)}
                onChange={({ currentTarget }) =>
                  onHidden(
                    currentTarget.checked
                      ? hidden.filter((other) => other !== layer)
                      : [...hidden, layer],
                  )
                }
              />
              {words.value.layers[layer]}
            </label>
          ))}
          {!forPlayers.value && <UnitChoice />}
          {!forPlayers.value && (
            <FileButton
              icon={Image}
              label={say("usePicture")}
              accept="image/*"
              onFile={setBackdrop}
            />
          )}
          {!forPlayers.value && isPictured && (
            <Button icon={ImageOff} label={say("removePicture")} onClick={removeBackdrop} />
          )}
        </div>
      </details>
    </div>
  );
}

export type Ends = [from?: string, to?: string];

interface MeasureProps {
  cities: Map<string, Pin>;
  ends: Ends;
  trail: Trail | null | undefined;
  onEnds(ends: Ends): void;
}

export function Measure({ cities, ends: [from, to], trail, onEnds }: MeasureProps) {
  const name = (id = "") => cities.get(id)?.name ?? "";
  const { days = 0, stops = [], blocked } = trail?.journey ?? {};
  return (
    <div class="card measure">
      <Picker
        label={say("from")}
        placeholder={say("from")}
        lists={["cidades"]}
        shown={name(from)}
        onPick={(row) => onEnds([row?.id, to])}
      />
      <Picker
        label={say("to")}
        placeholder={say("to")}
        lists={["cidades"]}
        shown={name(to)}
        onPick={(row) => onEnds([from, row?.id])}
      />
      <p aria-live="polite">
        {trail ? (
          <>
            <b>{sayCount("journeyDays", days, { distance: trail.distance })}</b>
            {stops.map((id) => name(id)).join(" → ")}
            {blocked && <em>{say("journeyClosed")}</em>}
          </>
        ) : (
          say(from && to && trail === null ? "noJourney" : "journeyHint")
        )}
      </p>
    </div>
  );
}
