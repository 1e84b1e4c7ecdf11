// The choice of a shape of land and of a climate, each shown as it would be with this seed.

import { ask } from "../engine/client.ts";
import type { ForgeRequest } from "../engine/types.ts";
import { MapStill } from "../map/ground.tsx";
import { type Phrase, say } from "../words.ts";
import { usePreview } from "./previews.ts";
import type { ClimateKind, LandShape } from "./types.ts";

export interface Land {
  land: LandShape | null;
  climate: ClimateKind | null;
}

const OPTIONS: { [Field in keyof Land]: [Land[Field], Phrase][] } = {
  land: [
    [null, "landAny"],
    ["continente", "landContinent"],
    ["arquipelago", "landArchipelago"],
    ["mar-interior", "landInlandSea"],
    ["peninsula", "landPeninsula"],
    ["duas-margens", "landTwoShores"],
  ],
  climate: [
    [null, "climateAny"],
    ["frio", "climateCold"],
    ["temperado", "climateTemperate"],
    ["arido", "climateArid"],
    ["tropical", "climateTropical"],
  ],
};
const THUMBNAIL_PX = 220;

interface Props {
  chosen: Land;
  /** What would be forged now. There is none while a world is being forged. */
  request: ForgeRequest | undefined;
  onChoose(land: Land): void;
}

export function LandChoices({ chosen, request, onChoose }: Props) {
  return (["land", "climate"] as const).map((field, row) => (
    <fieldset key={field} class="tiles">
      <legend>{say(field === "land" ? "landShape" : "landClimate")}</legend>
      {OPTIONS[field].map(([value, label], index) => {
        const land = { ...chosen, [field]: value };
        return (
          <label key={label}>
            <input
              type="radio"
              name={field}
              checked={chosen[field] === value}
              onChange={() => onChoose(land)}
            />
            <Thumbnail land={land} request={request} turn={10 + row * 10 + index} />
            {say(label)}
          </label>
        );
      })}
    </fieldset>
  ));
}

function Thumbnail({ land, request, turn }: { land: Land; request?: ForgeRequest; turn: number }) {
  const { kingdoms, cities } = request?.counts ?? {};
  const { answer, isStale } = usePreview(
    async () => request && ask("landThumbnail", { ...request, idea: { ...land, premise: {} } }),
    request && JSON.stringify([land, request.seed, kingdoms, cities]),
    turn,
  );
  return (
    <span class={isStale ? "picture stale" : "picture"}>
      {answer && <MapStill svg={answer} hidden={[]} width={THUMBNAIL_PX} />}
    </span>
  );
}
