// The one screen for play: the day, the pack, the map and the tools.

import { ListChecks, MonitorUp, Printer, SlidersHorizontal } from "lucide";
import { useLayoutEffect, useState } from "preact/hooks";
import { Button } from "../../ui/icon.tsx";
import { useWorld } from "../components/hooks.ts";
import { ask } from "../engine/client.ts";
import { complain } from "../notices.ts";
import { overview } from "../session.ts";
import { say } from "../words.ts";
import { TableMap } from "./map.tsx";
import { PackTopic, PackView, scrollToTopic } from "./pack.tsx";
import { PrepareForm, showPrepareForm, showPrintOptions } from "./prepare.tsx";
import { focus, openStage, resumeStage } from "./stage.tsx";
import { showTickOff } from "./tick-off.tsx";
import { DiceTray, OneTap, QuickNotes } from "./tools.tsx";
import { Tracker } from "./tracker.tsx";

/** A narrow screen shows one of these at a time. */
const PANES = { pack: "thePack", map: "map", tools: "tableTools" } as const;

export function TableScreen() {
  const [pane, setPane] = useState("pack");
  const hasCities = Boolean(overview.value?.counts.cidades);
  const found = useWorld(async () =>
    hasCities ? { pack: await ask("pack"), usual: await ask("usualEvening") } : undefined,
  );
  const { room } = focus.value;
  useLayoutEffect(resumeStage, []);
  useLayoutEffect(() => scrollToTopic(`room-${room}`), [focus.value]);
  if (!hasCities) return <p class="empty">{say("tableNeedsCity")}</p>;
  if (!found) return null;
  const [{ pack, usual }, today] = [found, overview.value?.today];
  const day = [today?.place, today?.date_text, today?.weather_text, ...(today?.moons ?? [])];
  const current = pack?.sections
    .flatMap(({ topics }) => topics)
    .find((it) => room !== null && it.room === room);
  return (
    <div class="table" data-pane={pane}>
      <header>
        <div>
          <h1>{pack?.title ?? say("atTheTable")}</h1>
          <p class="hint">{day.filter(Boolean).join(" · ")}</p>
        </div>
        <div class="tools">
          {pack && (
            <Button
              icon={SlidersHorizontal}
              label={say("changeEvening")}
              bare
              onClick={() => showPrepareForm(pack.evening)}
            />
          )}
          {pack && (
            <Button
              icon={Printer}
              label={say("printPack")}
              shy
              onClick={() => showPrintOptions(pack)}
            />
          )}
          <Button
            icon={MonitorUp}
            label={say("secondWindow")}
            shy
            onClick={() => openStage() || complain(say("windowBlocked"))}
          />
          {pack && (
            <Button
              icon={ListChecks}
              label={say("tickOff")}
              kind="primary"
              onClick={() => showTickOff(pack)}
            />
          )}
        </div>
      </header>
      <div class="segments">
        {Object.entries(PANES).map(([key, label]) => (
          <label key={key}>
            <input type="radio" name="pane" checked={pane === key} onChange={() => setPane(key)} />
            {say(label)}
          </label>
        ))}
      </div>
      <div class="pack card">
        {pack ? (
          <PackView pack={pack} />
        ) : (
          <div class="unprepared">
            <h2>{say("prepareTitle")}</h2>
            <p>{say("prepareAbout")}</p>
            <PrepareForm key={JSON.stringify(usual)} evening={usual} />
          </div>
        )}
      </div>
      <div class="beside">
        <div class="table-map">
          {/* A map that was laid out in a hidden pane would not fit its frame. */}
          <TableMap
            key={pane}
            site={pack?.site}
            town={pack?.evening.cidade_id ?? usual.cidade_id}
          />
          {pack && current && <PackTopic pack={pack} topic={current} />}
        </div>
        <div class="table-tools card">
          <OneTap />
          <DiceTray />
          <Tracker />
          <QuickNotes />
        </div>
      </div>
    </div>
  );
}
