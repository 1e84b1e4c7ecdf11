// Plans the party's journey beside the map, shows its log, and makes it.

import { Dices, Flag, Footprints } from "lucide";
import { useState } from "preact/hooks";
import { Button } from "../../ui/icon.tsx";
import { useWorld } from "../components/hooks.ts";
import { Picker } from "../components/picker.tsx";
import type { Point } from "../components/viewport.tsx";
import { JourneyDays } from "../days/log.tsx";
import { ask, Refusal } from "../engine/client.ts";
import type { Chart, Destination, JourneyOrder, Log, Overview, Pin } from "../engine/types.ts";
import { attempt } from "../notices.ts";
import { LIST_OVERVIEW } from "../records/actions.tsx";
import { redirect } from "../route.ts";
import { announceEdit, edit, overview, worldAddress } from "../session.ts";
import { say } from "../words.ts";
import { sharesOf } from "./cursor.ts";

/** The address of a journey to a record, or to `"at"` a point such as `0.25,0.6`. */
export function journeyAddress(...to: string[]): string {
  return worldAddress("map", "journey", ...to);
}

/** The address of a journey to a point of the drawing. */
export function pointAddress(chart: Chart, point: Point): string {
  const shares = sharesOf(chart, point).map((share) => share.toFixed(5));
  return journeyAddress("at", shares.join());
}

/** The address of a journey to a city or a lair, or to where any other record is pinned. */
export function addressOfPin(chart: Chart, { list, id, at, is_site }: Pin): string {
  return at && !is_site ? pointAddress(chart, at) : journeyAddress(list, id);
}

function destinationOf([list, id]: string[]): Destination | undefined {
  if (!id) return undefined;
  if (list === "cidades") return { city: id };
  if (list === "lugares") return { place: id };
  const [x = 0, y = 0] = id.split(",").map((share) => Number(share) || 0);
  return { point: [x, y] };
}

/** A journey that was just made. It is shown until the world next changes. */
interface Made {
  log: Log;
  note: string;
  playedTurns: boolean;
  path: string;
  world: Overview | null;
}

/** The journey to what `path` names. It is kept above the map, which draws its way. */
export function useJourney(path: string[]) {
  const [[closed_roads, variant], setOptions] = useState<[boolean, number]>([false, 0]);
  const [latest, setMade] = useState<Made>();
  const to = destinationOf(path);
  const order: JourneyOrder | undefined = to && { to, days: null, closed_roads, variant };
  const answer = useWorld(async (): Promise<{ log?: Log; refusal?: string }> => {
    try {
      return { log: order && (await ask("journey", order)) };
    } catch (error) {
      if (error instanceof Refusal) return { refusal: error.message };
      throw error;
    }
  }, [JSON.stringify(order)]);
  const made = latest?.world === overview.value && latest.path === path.join() ? latest : undefined;
  const log = made?.log ?? (order && answer?.log);

  const make = (days: number | null) =>
    attempt(async () => {
      if (!order || !log) return;
      const turn = overview.value?.turn;
      const { id } = await edit({ op: "journey", order: { ...order, days } });
      const world = overview.value;
      const playedTurns = world?.turn !== turn;
      if (days === null && log.arrives)
        setMade({ log, note: id ?? "", playedTurns, path: path.join(), world });
      announceEdit(
        say("journeyMade", { place: world?.today.place ?? "", date: world?.today.date_text ?? "" }),
      );
    });
  return { path, order, log, made, refusal: order && answer?.refusal, setOptions, make };
}

function putParty(party: Destination): Promise<void> {
  return attempt(async () => {
    await edit({ op: "almanac", change: { party } });
    announceEdit(say("partyIsAt", { place: overview.value?.today.place ?? "" }));
  });
}

export function JourneyPane({ journey }: { journey: ReturnType<typeof useJourney> }) {
  const { path, order, log, made, refusal, setOptions, make } = journey;
  const [list, id = ""] = path;
  const place = overview.value?.today.place;
  const name = useWorld(
    async () => (list === "cidades" || list === "lugares" ? ask("label", list, id) : ""),
    [list, id],
  );
  const isPlanned = Boolean(log?.days.length) && !made;
  return (
    <section class="record trip" aria-label={say("journey")}>
      <header>
        <p class="eyebrow">{place ? say("partyIsAt", { place }) : say("partyIsNowhere")}</p>
        <h2>{log?.days.length ? log.title : say("journey")}</h2>
        <Picker
          label={say("whereTo")}
          placeholder={say("whereTo")}
          lists={["cidades", "lugares"]}
          shown={name ?? ""}
          onPick={(row) => redirect(row ? journeyAddress(row.list, row.id) : journeyAddress())}
        />
        {!order && <p class="hint">{say("whereToHint")}</p>}
        {refusal && place && <p class="fault">{refusal}</p>}
        <p aria-live="polite">
          <b>{log?.summary}</b>
        </p>
        {log?.notes.map((note) => (
          <p key={note} class="hint">
            {note}
          </p>
        ))}
        {order && isPlanned && log?.has_closed_shortcut && (
          <label class="check">
            <input
              type="checkbox"
              checked={order.closed_roads}
              onChange={({ currentTarget }) => setOptions([currentTarget.checked, order.variant])}
            />
            {say("takeClosedRoad")}
          </label>
        )}
        {order && (isPlanned || !place) && (
          <div class="tools">
            {isPlanned && (
              <>
                <Button
                  icon={Footprints}
                  label={say("makeJourney")}
                  kind="primary"
                  onClick={() => make(null)}
                />
                <Button
                  icon={Dices}
                  label={say("otherEncounters")}
                  repeats
                  onClick={() => setOptions([order.closed_roads, order.variant + 1])}
                />
              </>
            )}
            <Button icon={Flag} label={say("putPartyHere")} onClick={() => putParty(order.to)} />
          </div>
        )}
        {made && (
          <div class="tools">
            <a class="button" href={worldAddress("notas_campanha", made.note)}>
              {say("openJourneyNote")}
            </a>
            {made.playedTurns && (
              <a class="button" href={worldAddress("eventos", LIST_OVERVIEW)}>
                {say("seeWhatChanged")}
              </a>
            )}
          </div>
        )}
      </header>
      {log && <JourneyDays days={log.days} onStop={made ? undefined : make} />}
    </section>
  );
}
