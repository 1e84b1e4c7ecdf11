// The open world at a glance, in the widgets that the user chose.

import {
  Archive,
  Dices,
  Download,
  FolderInput,
  NotebookPen,
  Plus,
  SlidersHorizontal,
  StepForward,
} from "lucide";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button, Icon } from "../../ui/icon.tsx";
import { useWorld } from "../components/hooks.ts";
import { Link } from "../components/prose.tsx";
import { Trends } from "../components/trends.tsx";
import { TodayFacts } from "../days/today.tsx";
import { ask } from "../engine/client.ts";
import type { Collection, Query } from "../engine/types.ts";
import { FillButton, FillOffer } from "../fill/fill.tsx";
import type { Painting } from "../map/drawing.ts";
import { MapPreview, useChart } from "../map/ground.tsx";
import { add, advance, invent, LIST_OVERVIEW } from "../records/actions.tsx";
import { KINDS } from "../records/kinds.ts";
import { RowText } from "../records/rows.tsx";
import { address } from "../route.ts";
import { SchemesWidget } from "../schemes/widget.tsx";
import { card, forPlayers, overview, worldAddress, worldId } from "../session.ts";
import { putExtra } from "../store/database.ts";
import { settings, WIDGETS, type Widget } from "../store/settings.ts";
import { pictures } from "../store/user-files.ts";
import { backUp } from "../transfer.tsx";
import { formatDate, formatNumber, say, words } from "../words.ts";
import { showExports } from "./exports.tsx";

const COUNTED: Collection[] = ["reinos", "cidades", "npcs", "missoes", "eventos", "monstros"];
const THUMBNAIL_PX = 480;

const CONTENTS: Record<Widget, () => ComponentChildren> = {
  map: MapWidget,
  turn: TurnWidget,
  counts: () => (
    <ul class="counts">
      {COUNTED.map((list) => (
        <li key={list}>
          <a href={worldAddress(list)}>
            <Icon of={KINDS[list].icon} />
            <b>{formatNumber(overview.value?.counts[list] ?? 0)}</b>
            {words.value.lists[list]}
          </a>
        </li>
      ))}
    </ul>
  ),
  schemes: SchemesWidget,
  quests: () => <ShortList list="missoes" query={{}} onlyOpen />,
  events: () => <ShortList list="eventos" query={{ filters: { estado: "ativo" } }} />,
  trends: () => <Trends trends={useWorld(() => ask("trends")) ?? []} />,
  notes: () => (
    <>
      <ShortList list="notas_campanha" query={{ sort: "turn", take: 3 }} />
      {!forPlayers.value && (
        <Button icon={NotebookPen} label={say("addNote")} onClick={() => add("notas_campanha")} />
      )}
    </>
  ),
  rumour: RumourWidget,
  backup: () => (
    <>
      <p>
        {settings.value.lastBackup
          ? say("lastBackup", { when: formatDate(settings.value.lastBackup) })
          : say("neverBackedUp")}
      </p>
      <p class="hint">{say("backupWhy")}</p>
      <Button icon={Archive} label={say("fullBackup")} onClick={backUp} />
    </>
  ),
};

export function Dashboard() {
  const { seed, today, counts = {}, name = "" } = overview.value ?? {};
  const { banner, photo } = pictures.value;
  const isKnown = (widget: string): widget is Widget => WIDGETS.some((known) => known === widget);
  const shown = settings.value.widgets
    .filter(isKnown)
    .filter((widget) => widget !== "backup" || !forPlayers.value);
  return (
    <div class="page dashboard">
      <header class={banner ? "hero pictured" : "hero"}>
        {banner && <img class="banner" src={banner} alt="" />}
        {photo && <img class="photo" src={photo} alt="" />}
        <div>
          <p class="eyebrow">
            {[
              settings.value.name && say("tableOf", { name: settings.value.name }),
              today?.dateline,
              seed && say("seedIs", { seed }),
            ]
              .filter(Boolean)
              .join(" · ")}
          </p>
          <h1>{forPlayers.value ? name : card.value?.name}</h1>
        </div>
        {!forPlayers.value && (
          <div class="tools">
            <a class="button" href={worldAddress("bring")}>
              <Icon of={FolderInput} /> {say("bringIn")}
            </a>
            <FillButton />
            <Button icon={Download} label={say("export")} onClick={showExports} />
            <a class="button" href={address("settings", "look")}>
              <Icon of={SlidersHorizontal} /> {say("widgets")}
            </a>
          </div>
        )}
      </header>
      {counts.reinos === 0 && !forPlayers.value && (
        <section class="card bring">
          <div>
            <h2>{say("emptyWorld")}</h2>
            <p class="hint">{say("emptyWorldAbout")}</p>
          </div>
          <Button icon={Dices} label={say("inventKingdom")} onClick={() => invent("reinos")} />
          <Button
            icon={Plus}
            label={words.value.newRecord.reinos}
            kind="primary"
            onClick={() => add("reinos")}
          />
        </section>
      )}
      <FillOffer />
      <div class="widgets">
        {shown.map((widget) => {
          const Contents = CONTENTS[widget];
          return (
            <section
              key={widget}
              class={`card widget-${widget}`}
              aria-label={words.value.widgets[widget]}
            >
              <h2>{words.value.widgets[widget]}</h2>
              <Contents />
            </section>
          );
        })}
      </div>
    </div>
  );
}

/** Stores the small map that the library shows. A failure to store it is ignored. */
function saveThumbnail({ whole: map }: Painting): void {
  const small = Object.assign(document.createElement("canvas"), {
    width: THUMBNAIL_PX,
    height: (THUMBNAIL_PX * map.height) / map.width,
  });
  const context = small.getContext("2d", { willReadFrequently: true });
  if (context) context.imageSmoothingQuality = "high";
  context?.drawImage(map, 0, 0, small.width, small.height);
  putExtra(`thumbnail ${worldId.value}`, small.toDataURL("image/jpeg", 0.7)).catch(() => {});
}

function MapWidget() {
  const chart = useChart();
  return (
    <a href={worldAddress("map")}>
      <span class="unseen">{say("openMap")}</span>
      {chart?.svg && <MapPreview chart={chart} onPainted={saveThumbnail} />}
    </a>
  );
}

function TurnWidget() {
  const news = useWorld(() => ask("news"));
  const lines =
    news?.lines.filter(({ topic }) => topic === "began" || topic === "quest").slice(0, 3) ?? [];
  return (
    <>
      <div class="tools">
        <b class="big">{overview.value?.today.date_text}</b>
        {!forPlayers.value && (
          <Button
            icon={StepForward}
            label={say("advanceOne")}
            kind="primary"
            onClick={() => advance(1, false)}
          />
        )}
      </div>
      <TodayFacts />
      {lines.length === 0 && <p class="hint">{say(news ? "nothingBegan" : "turnIsAWeek")}</p>}
      <ul class="latest">
        {lines.map(({ subject }) => (
          <li key={subject.anchor}>
            <Link to={subject} />
          </li>
        ))}
      </ul>
      {news && <a href={worldAddress("eventos", LIST_OVERVIEW)}>{say("seeWhatChanged")}</a>}
    </>
  );
}

function ShortList({
  list,
  query,
  onlyOpen,
}: {
  list: Collection;
  query: Partial<Query>;
  onlyOpen?: boolean;
}) {
  const rows = useWorld(() => ask("search", { lists: [list], take: 4, ...query }))?.rows.filter(
    ({ over }) => !(onlyOpen && over),
  );
  if (rows?.length === 0) return <p class="hint">{say("noneNow")}</p>;
  return (
    <ul class="few">
      {rows?.map((row) => (
        <li key={row.id}>
          <a href={worldAddress(list, row.id)}>
            <RowText row={row} />
          </a>
        </li>
      ))}
    </ul>
  );
}

function RumourWidget() {
  const [heard, setHeard] = useState(0);
  const row = useWorld(async () => {
    const query: Partial<Query> = {
      lists: ["rumores"],
      filters: { estado: "rumour_told" },
      take: 1,
    };
    const { total } = await ask("search", query);
    // Stepping by a large prime visits every rumour, and moves from city to city.
    const skip = (((overview.value?.turn ?? 0) + heard) * 1_000_003) % Math.max(1, total);
    return (await ask("search", { ...query, skip })).rows[0];
  }, [heard]);
  if (!row) return <p class="hint">{say("noneNow")}</p>;
  return (
    <>
      <a class="aloud" href={worldAddress("rumores", row.id)}>
        {row.title}
      </a>
      <p class="hint">{row.tags.join(" · ")}</p>
      <Button
        icon={Dices}
        label={say("anotherRumour")}
        repeats
        onClick={() => setHeard(heard + 1)}
      />
    </>
  );
}
