// The map to explore, with the record that was clicked, or the party's journey, beside it.

import { Footprints, X } from "lucide";
import { Button, Icon } from "../../ui/icon.tsx";
import { useChart } from "../map/ground.tsx";
import { InteractiveMap } from "../map/interactive.tsx";
import { addressOfPin, JourneyPane, useJourney } from "../map/journey.tsx";
import { PinControls } from "../map/pins.tsx";
import { isList } from "../records/kinds.ts";
import { RecordView } from "../records/record.tsx";
import { go } from "../route.ts";
import { forPlayers, worldAddress } from "../session.ts";
import { say } from "../words.ts";

export function MapScreen({ path: [list, ...rest] }: { path: string[] }) {
  const [id] = rest;
  const chart = useChart();
  const isTravelling = list === "journey" && !forPlayers.value;
  const journey = useJourney(isTravelling ? rest : []);
  const chosen = chart?.pins.find((pin) => pin.list === list && pin.id === id);
  const record = isList(list) && id && <RecordView list={list} id={id} />;
  return (
    <div class="map">
      <h1 class="unseen">{say("map")}</h1>
      {chart?.svg && (
        <InteractiveMap
          chart={chart}
          chosen={chosen}
          isTravelling={isTravelling}
          log={journey.log}
        />
      )}
      {(isTravelling || record) && (
        <aside class="pane" aria-label={say("onTheMap")}>
          <Button
            icon={X}
            label={say("close")}
            bare
            kind="quiet"
            onClick={() => go(worldAddress("map"))}
          />
          {chart && chosen?.at && list !== "reinos" && !forPlayers.value && (
            <a class="button travel" href={addressOfPin(chart, chosen)}>
              <Icon of={Footprints} /> {say("travelHere")}
            </a>
          )}
          {isList(list) && id && !forPlayers.value && <PinControls record={{ list, id }} />}
          {isTravelling ? <JourneyPane journey={journey} /> : record}
        </aside>
      )}
    </div>
  );
}
