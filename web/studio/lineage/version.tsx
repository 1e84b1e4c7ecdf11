// One version: the game to play, and beside it the chosen part of its record.

import { Columns2, Download } from "lucide";
import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../ui/icon.tsx";
import { Editor } from "../editor/editor.tsx";
import { engine } from "../engine/client.ts";
import { download } from "../parts/files.ts";
import { aspectStyle, Game, isFreeForm, pageOf, type Watch } from "../parts/frame.tsx";
import { useLoaded } from "../parts/loading.ts";
import { attempt, Fault } from "../parts/notices.tsx";
import { PlayInArms } from "../parts/play-in-arms.tsx";
import { RunCard, useRun } from "../recording/card.tsx";
import { Recorder } from "../recording/frame.tsx";
import { address, route, TABS, type Tab } from "../route.ts";
import { say } from "../words.ts";
import { Changes } from "./changes.tsx";
import type { LineageContext, VersionDetails } from "./context.ts";
import { Mechanics } from "./mechanics.tsx";
import { ModelRecord } from "./model-record.tsx";
import { Reward, Skill } from "./reward.tsx";
import { Memory, Taste } from "./taste.tsx";

async function read(
  { id, reader, overview }: LineageContext,
  number: number,
): Promise<VersionDetails> {
  const older = overview.nodes[number - 1]?.parent;
  const [version, parent] = await Promise.all([
    reader.version(id, number),
    older ? reader.version(id, older) : null,
  ]);
  return { version, parent, report: await (await engine).versionReport(version, parent) };
}

interface ScreensProps {
  title: string;
  details: VersionDetails;
  isPaired: boolean;
  watch: Watch | undefined;
}

function Screens({ title, details: { version, parent, report }, isPaired, watch }: ScreensProps) {
  const shown = isPaired && parent ? [parent, version] : [version];
  return shown.map((it) => (
    <figure key={it.id} class={isFreeForm(it) ? "wide" : ""} style={aspectStyle(report.size)}>
      {shown.length > 1 && <figcaption>{say("version", { number: it.number })}</figcaption>}
      <div class="screen">
        <Game
          version={it}
          title={`${title}, ${say("version", { number: it.number })}`}
          watch={it === version ? watch : undefined}
        />
      </div>
    </figure>
  ));
}

function Downloads({ details: { version, report } }: { details: VersionDetails }) {
  const save = (ending: string, make: (page: string) => Promise<BlobPart> | BlobPart) => () =>
    attempt(async () => download(`${version.id}.${ending}`, await make(await pageOf(version))));
  return (
    <fieldset>
      <legend class="unseen">{say("download")}</legend>
      <Button icon={Download} label="HTML" onClick={save("html", (page) => page)} />
      {!report.link && (
        <Button
          icon={Download}
          label={say("zip")}
          onClick={save("zip", async (page) => (await engine).zip(page))}
        />
      )}
      {!isFreeForm(version) && (
        <Button
          icon={Download}
          label={report.link ? say("modFile") : ".rules"}
          onClick={() => download(`${version.id}.rules`, version.source)}
        />
      )}
    </fieldset>
  );
}

export function VersionView({ context, number }: { context: LineageContext; number: number }) {
  const { value: details, refusal } = useLoaded(() => read(context, number), [number]);
  const [watching, setWatching] = useState<{ id: string; watch: Watch }>();
  const [isPaired, setPaired] = useState(false);
  const screens = useRef<HTMLDivElement>(null);
  const ownRun = useRun(context, details?.version);
  /** The id of the version that is being recorded. Turning to another drops the recording. */
  const [recording, setRecording] = useState<string>();
  useEffect(() => setRecording(undefined), [number]);
  if (refusal) return <Fault refusal={refusal} />;
  if (!details) return null;

  const { version } = details;
  const { title, by_model } = context.overview.heading;
  const offers: Partial<Record<Tab, boolean>> = {
    model: by_model,
    edit: !isFreeForm(version),
  };
  const tabs = TABS.filter((it) => offers[it] ?? true);
  const tab = tabs.find((it) => it === route.value.tab) ?? "overview";
  function onWatch(watch: Watch) {
    setWatching({ id: version.id, watch });
    screens.current?.scrollIntoView({ block: "nearest" });
  }
  const links = (
    <nav class="tabs" aria-label={say("version", { number: version.number })}>
      {tabs.map((it) => (
        <a key={it} href={address(context.id, number, it)} aria-current={it === tab}>
          {say(`tab.${it}`)}
        </a>
      ))}
    </nav>
  );
  if (tab === "edit") return <Editor key={version.id} {...{ context, details, links }} />;
  return (
    <div class="version">
      <div class="screens" ref={screens}>
        {recording === version.id ? (
          <Recorder
            {...{ version, title }}
            onEnd={(run) => {
              setRecording(undefined);
              if (run) void ownRun.keep(run);
            }}
          />
        ) : (
          <Screens
            {...{ title, details, isPaired }}
            watch={watching?.id === version.id ? watching.watch : undefined}
          />
        )}
      </div>
      <div class="record">
        <div class="toolbar">
          {links}
          <div class="tools">
            <PlayInArms link={details.report.link} />
            {details.parent && (
              <Button
                icon={Columns2}
                label={say("besideParent")}
                pressed={isPaired}
                onClick={() => setPaired(!isPaired)}
              />
            )}
            <Downloads details={details} />
          </div>
        </div>
        {tab === "overview" && (
          <div class="panels">
            <Mechanics {...{ context, details, onWatch }} />
            <div>
              {isFreeForm(version) && (
                <RunCard
                  version={version}
                  state={ownRun}
                  isRecording={recording === version.id}
                  onRecord={() => setRecording(version.id)}
                />
              )}
              <Reward details={details} />
              <Skill version={version} />
            </div>
          </div>
        )}
        {tab === "changes" && <Changes details={details} />}
        {tab === "taste" && (
          <div class="panels">
            <Taste context={context} version={version} />
            <Memory context={context} />
          </div>
        )}
        {tab === "model" && <ModelRecord context={context} version={version} />}
      </div>
    </div>
  );
}
