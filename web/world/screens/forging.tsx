// The forge screen: the stages that made the world, in their order, each adding its layer to the map.

import { signal } from "@preact/signals";
import { Check } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { Button, Icon } from "../../ui/icon.tsx";
import { chime } from "../chime.ts";
import { useAsync } from "../components/hooks.ts";
import { ask } from "../engine/client.ts";
import { GROUND_LAYERS, NAME_LAYERS } from "../map/drawing.ts";
import { MapStill } from "../map/ground.tsx";
import { announce } from "../notices.ts";
import { card, overview } from "../session.ts";
import { settings } from "../store/settings.ts";
import { notify } from "../updates.ts";
import { formatNumber, say, words } from "../words.ts";
import { forgingDuration } from "./forging-duration.ts";

const LAYERS = [...GROUND_LAYERS, ...NAME_LAYERS, "frame"];

/** The stages of the engine's `forge`. Each adds its map layers, and names records of its list. */
const STAGES = [
  { name: "land", layers: [] },
  { name: "climate", layers: ["rivers", "biomes", "relief"] },
  { name: "realms", layers: ["borders", "reinos", "cidades"], list: "reinos" },
  { name: "roads", layers: ["roads"], list: "rotas" },
  { name: "lairs", layers: ["regions", "lugares"], list: "monstros" },
  { name: "people", layers: [], list: "npcs" },
  { name: "relations", layers: [], list: "relacoes" },
  { name: "events", layers: [], list: "eventos" },
  { name: "quests", layers: ["frame"], list: "missoes" },
] as const;

export const forging = signal(false);

export function finishForging(): void {
  const text = say("worldReady", { name: card.value?.name ?? "" });
  forging.value = false;
  announce(text, { loud: true });
  if (settings.value.sound) chime();
  if (settings.value.notify) notify("WorldForge", text);
}

export function Forging() {
  const [duration] = useState(() => forgingDuration(Math.random()));
  const [reached, setReached] = useState(0);
  const chart = useAsync(() => ask("chart"), []);
  const samples = useAsync(() => {
    const sample = async (stage: (typeof STAGES)[number]) =>
      "list" in stage ? (await ask("search", { lists: [stage.list], take: 3 })).rows : [];
    return Promise.all(STAGES.map(sample));
  }, []);

  useEffect(() => {
    const timers = STAGES.map((_, index) =>
      setTimeout(() => setReached(index), (duration * index) / STAGES.length),
    );
    timers.push(setTimeout(finishForging, duration));
    return () => timers.forEach(clearTimeout);
  }, [duration]);

  const hiddenAt = (index: number) => {
    const shown: readonly string[] = STAGES.slice(0, index + 1).flatMap(({ layers }) => [
      ...layers,
    ]);
    return LAYERS.filter((layer) => !shown.includes(layer));
  };
  return (
    <main class="forging">
      <div class="taking-shape">
        {STAGES.map(
          ({ name, layers }, index) =>
            chart &&
            index <= reached &&
            (index === 0 || layers.length > 0) && (
              <MapStill key={name} svg={chart.svg} hidden={hiddenAt(index)} width={1300} />
            ),
        )}
      </div>
      <div class="progress">
        <p class="eyebrow">{say("seedIs", { seed: overview.value?.seed ?? "" })}</p>
        <h1>{say("forgingNow")}</h1>
        <progress max={STAGES.length} value={reached + 1} aria-label={say("forgingNow")} />
        <ol>
          {STAGES.map((stage, index) => (
            <li
              key={stage.name}
              class={index < reached ? "done" : ""}
              aria-current={index === reached ? "step" : undefined}
            >
              <Icon of={Check} />
              <span>{words.value.stages[stage.name]}</span>
              {"list" in stage && index <= reached && (
                <b>{formatNumber(overview.value?.counts[stage.list] ?? 0)}</b>
              )}
            </li>
          ))}
        </ol>
        <p class="aloud">{samples?.[reached]?.map(({ title }) => title).join(" — ")}</p>
        <Button label={say("skip")} onClick={finishForging} />
      </div>
    </main>
  );
}
