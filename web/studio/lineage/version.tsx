// One version: the game to play, and beside it the chosen part of its record.

import { Columns2, Download } from "lucide";
import { useRef, useState } from "preact/hooks";
import { Button } from "../../ui/icon.tsx";
import { Editor } from "../editor/editor.tsx";
import { engine } from "../engine/client.ts";
import { PlayInArms } from "../parts/arms.tsx";
import { download } from "../parts/files.ts";
import { Game, isFreeForm, pageOf, shaped, type Watch } from "../parts/frame.tsx";
import { useLoaded } from "../parts/loading.ts";
import { attempt, Fault } from "../parts/notices.tsx";
import { address, route, TABS, type Tab } from "../route.ts";
import { say } from "../words.ts";
import type { Bench, Specimen } from "./bench.ts";
import { Changes } from "./changes.tsx";
import { Making } from "./making.tsx";
import { Mechanics } from "./mechanics.tsx";
import { Reward, Skill } from "./reward.tsx";
import { Memory, Taste } from "./taste.tsx";

async function read({ id, reader, outline }: Bench, number: number): Promise<Specimen> {
  const older = outline.nodes[number - 1]?.parent;
  const [version, parent] = await Promise.all([
    reader.version(id, number),
    older ? reader.version(id, older) : null,
  ]);
  return { version, parent, sheet: await engine.ask("sheet", version, parent) };
}

interface ScreensProps {
  title: string;
  specimen: Specimen;
  isPaired: boolean;
  watch: Watch | undefined;
}

function Screens({ title, specimen: { version, parent, sheet }, isPaired, watch }: ScreensProps) {
  const shown = isPaired && parent ? [parent, version] : [version];
  return shown.map((it) => (
    <figure key={it.id} class={isFreeForm(it) ? "wide" : ""} style={shaped(sheet.size)}>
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

function Downloads({ specimen: { version, sheet } }: { specimen: Specimen }) {
  const save = (ending: string, make: (page: string) => Promise<BlobPart> | BlobPart) => () =>
    attempt(async () => download(`${version.id}.${ending}`, await make(await pageOf(version))));
  return (
    <fieldset>
      <legend class="unseen">{say("download")}</legend>
      <Button icon={Download} label="HTML" onClick={save("html", (page) => page)} />
      {!sheet.link && (
        <Button
          icon={Download}
          label={say("zip")}
          onClick={save("zip", (page) => engine.ask("zip", page))}
        />
      )}
      {!isFreeForm(version) && (
        <Button
          icon={Download}
          label={sheet.link ? say("modFile") : ".rules"}
          onClick={() => download(`${version.id}.rules`, version.source)}
        />
      )}
    </fieldset>
  );
}

export function VersionView({ bench, number }: { bench: Bench; number: number }) {
  const { value: specimen, refusal } = useLoaded(() => read(bench, number), [number]);
  const [watching, setWatching] = useState<{ id: string; watch: Watch }>();
  const [isPaired, setPaired] = useState(false);
  const cabinet = useRef<HTMLDivElement>(null);
  if (refusal) return <Fault refusal={refusal} />;
  if (!specimen) return null;

  const { version } = specimen;
  const { title, by_model } = bench.outline.heading;
  const offers: Partial<Record<Tab, boolean>> = {
    model: by_model,
    edit: !isFreeForm(version),
  };
  const tabs = TABS.filter((it) => offers[it] ?? true);
  const tab = tabs.find((it) => it === route.value.tab) ?? "overview";
  function onWatch(watch: Watch) {
    setWatching({ id: version.id, watch });
    cabinet.current?.scrollIntoView({ block: "nearest" });
  }
  const links = (
    <nav class="tabs" aria-label={say("version", { number: version.number })}>
      {tabs.map((it) => (
        <a key={it} href={address(bench.id, number, it)} aria-current={it === tab}>
          {say(`tab.${it}`)}
        </a>
      ))}
    </nav>
  );
  if (tab === "edit") return <Editor key={version.id} {...{ bench, specimen, links }} />;
  return (
    <div class="version">
      <div class="screens" ref={cabinet}>
        <Screens
          {...{ title, specimen, isPaired }}
          watch={watching?.id === version.id ? watching.watch : undefined}
        />
      </div>
      <div class="record">
        <div class="toolbar">
          {links}
          <div class="tools">
            <PlayInArms link={specimen.sheet.link} />
            {specimen.parent && (
              <Button
                icon={Columns2}
                label={say("besideParent")}
                pressed={isPaired}
                onClick={() => setPaired(!isPaired)}
              />
            )}
            <Downloads specimen={specimen} />
          </div>
        </div>
        {tab === "overview" && (
          <div class="panels">
            <Mechanics {...{ bench, specimen, onWatch }} />
            <div>
              <Reward specimen={specimen} />
              <Skill version={version} />
            </div>
          </div>
        )}
        {tab === "changes" && <Changes specimen={specimen} />}
        {tab === "taste" && (
          <div class="panels">
            <Taste bench={bench} version={version} />
            <Memory bench={bench} />
          </div>
        )}
        {tab === "model" && <Making bench={bench} version={version} />}
      </div>
    </div>
  );
}
