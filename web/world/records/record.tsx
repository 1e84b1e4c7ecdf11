// Shows one record: its facts, notes, links and buttons.

import { Dices, EyeOff, HeartHandshake, Lock, Pencil, Sparkles, Store, Trash2 } from "lucide";
import { Button, Icon } from "../../ui/icon.tsx";
import { ArenaPanel, replayOf, WatchLink } from "../arena/panel.tsx";
import { SettleButton } from "../articles/settle.tsx";
import { useAsync, useWorld } from "../components/hooks.ts";
import { lazy } from "../components/lazy.tsx";
import { LinkedText, NameLinks } from "../components/prose.tsx";
import { Trends } from "../components/trends.tsx";
import { ask } from "../engine/client.ts";
import type { Collection, Sheet } from "../engine/types.ts";
import { isOnThisComputer } from "../hosting.ts";
import { MapButton } from "../map/button.tsx";
import { attempt } from "../notices.ts";
import { PlanButton } from "../plans/button.tsx";
import { go } from "../route.ts";
import { addressOf, forPlayers, overview, worldAddress } from "../session.ts";
import { settings } from "../store/settings.ts";
import { FifthEdition, PrepareButton } from "../table/buttons.tsx";
import { say, words } from "../words.ts";
import { add, remove, reroll, update } from "./actions.tsx";
import { RecordDoubts } from "./doubts.tsx";
import { Endings } from "./endings.tsx";
import { Facts } from "./facts.tsx";
import { editRecord } from "./form.tsx";
import { Graph } from "./graph.tsx";
import { isList, KINDS } from "./kinds.ts";
import { Notes } from "./notes.tsx";
import { Portrait, PortraitButton } from "./portrait.tsx";
import { Knowledge } from "./reveal.tsx";

const HeroSheet = lazy(async () => (await import("../party/hero.tsx")).HeroSheet);
const Steps = lazy(async () => (await import("../schemes/steps.tsx")).Steps);
const Difficulty = lazy(async () => (await import("../party/difficulty.tsx")).Difficulty);

export function RecordView({ list, id }: { list: Collection; id: string }) {
  const sheet = useAsync(() => ask("sheet", list, id), [overview.value, list, id]);
  if (sheet === undefined) return null;
  if (sheet === null) return <p class="empty">{say("noSuchRecord")}</p>;
  const { entry } = sheet;
  return (
    <NameLinks names={sheet.names} own={entry.anchor}>
      <article class="record" key={entry.anchor} aria-label={entry.title}>
        <header>
          <p class="eyebrow">
            <Icon of={KINDS[sheet.list].icon} /> {words.value.record[sheet.list]}
          </p>
          <h2 class={sheet.list === "rumores" || entry.title.length > 60 ? "long" : ""}>
            {entry.title}
          </h2>
          <ul class="tags">
            {entry.tags.map((tag) => (
              <li key={tag}>{tag}</li>
            ))}
          </ul>
          <Portrait sheet={sheet} />
          <Tools sheet={sheet} />
        </header>
        <Knowledge sheet={sheet} />
        <RecordDoubts sheet={sheet} />
        {entry.text && sheet.list !== "notas_campanha" && (
          <p class="aloud">
            <LinkedText text={entry.text} />
          </p>
        )}
        {sheet.trends.length > 0 && <Trends trends={sheet.trends} />}
        <Facts facts={entry.facts} />
        {sheet.list === "tramas" && <Steps sheet={sheet} />}
        {!forPlayers.value && <FifthEdition sheet={sheet} />}
        {!forPlayers.value && sheet.list === "herois" && <HeroSheet sheet={sheet} />}
        {!forPlayers.value && sheet.is_open && Boolean(overview.value?.counts.herois) && (
          <Difficulty
            quest={sheet.id}
            threat={String(sheet.fields.ameaca)}
            isBeaten={Boolean(sheet.fields.vencida)}
          />
        )}
        {!forPlayers.value && sheet.endings.length > 0 && (
          <ArenaPanel quest={sheet.id} isOpen={sheet.is_open} />
        )}
        {!forPlayers.value && sheet.is_open && <Endings sheet={sheet} />}
        <Notes sheet={sheet} isForPlayers />
        {(sheet.list !== "notas_campanha" || sheet.marks.anotacoes) && <Notes sheet={sheet} />}
        {sheet.list === "npcs" && <RelationsAround npc={sheet.id} />}
        <Backlinks sheet={sheet} />
      </article>
    </NameLinks>
  );
}

function Tools({ sheet }: { sheet: Sheet }) {
  const { list, id, fields } = sheet;
  const { travado: locked = false, oculto: hidden = false } = sheet.marks;
  const onMap = <MapButton sheet={sheet} />;
  if (forPlayers.value || list === "rotas")
    return (
      <div class="tools">
        <PlanButton sheet={sheet} />
        {onMap}
      </div>
    );
  const replay = replayOf(sheet);
  const canReroll =
    !replay && !fields.trama_id && KINDS[list].rerolls && (list !== "missoes" || sheet.is_open);
  return (
    <div class="tools">
      <PrepareButton sheet={sheet} />
      {replay && <WatchLink token={replay} />}
      <PlanButton sheet={sheet} />
      <Button icon={Pencil} label={say("edit")} onClick={() => editRecord(sheet)} />
      <SettleButton sheet={sheet} />
      {canReroll && (
        <Button
          icon={Dices}
          label={say("reroll")}
          shy
          disabled={locked}
          onClick={() => reroll(sheet)}
        />
      )}
      {list === "npcs" && (
        <Button
          icon={HeartHandshake}
          label={say("relate")}
          bare
          onClick={() => add("relacoes", { npc_a_id: id })}
        />
      )}
      {list === "cidades" && (
        <Button
          icon={Store}
          label={say("shops")}
          shy
          onClick={() => go(worldAddress("shop", id))}
        />
      )}
      {settings.value.drafts && isOnThisComputer && list !== "notas_campanha" && (
        <Button
          icon={Sparkles}
          label={say("expand")}
          shy
          onClick={() => attempt(async () => (await import("./draft.tsx")).showDraft(sheet))}
        />
      )}
      {onMap}
      {list !== "relacoes" && list !== "rumores" && <PortraitButton sheet={sheet} />}
      {list !== "notas_campanha" && (
        <Button
          icon={Lock}
          label={say("lock")}
          bare
          pressed={locked}
          onClick={() =>
            update(sheet, { mestre: { travado: !locked } }, say(locked ? "unlocked" : "locked"))
          }
        />
      )}
      <Button
        icon={EyeOff}
        label={say("hide")}
        bare
        pressed={hidden}
        onClick={() =>
          update(sheet, { mestre: { oculto: !hidden } }, say(hidden ? "revealed" : "hidden"))
        }
      />
      <Button icon={Trash2} label={say("delete")} bare onClick={() => remove(sheet)} />
    </div>
  );
}

function RelationsAround({ npc }: { npc: string }) {
  const web = useWorld(() => ask("relationsAround", npc), [npc]);
  if (!web?.ties.length) return null;
  return (
    <section>
      <h3>{say("circle")}</h3>
      <Graph web={web} focus={npc} />
    </section>
  );
}

function Backlinks({ sheet: { backlinks } }: { sheet: Sheet }) {
  if (backlinks.length === 0) return null;
  return (
    <section class="backlinks">
      <h3>{say("backlinks")}</h3>
      <ul>
        {backlinks.map(({ text, anchor }) => {
          const list = anchor?.split("/")[0];
          return (
            <li key={anchor}>
              <a href={addressOf(anchor ?? "")}>
                {isList(list) && <Icon of={KINDS[list].icon} />}
                <span>{text}</span>
              </a>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
