// Everything over a battle, and the messages that come and go.

import type { VNode } from "preact";
import { fill } from "../../ui/words.ts";
import { TICK, table } from "../engine.ts";
import { device } from "../input/controls.ts";
import type { Run } from "../run.ts";
import { wantsFlashes } from "../scene/motion-settings.ts";
import { words } from "../words.ts";
import { Cards } from "./cards.tsx";
import {
  Countdown,
  DefeatedCount,
  Health,
  Level,
  Moves,
  Streak,
  useStatus,
  Weapons,
} from "./gauges.tsx";
import { bindings } from "./legend.tsx";
import { useGame } from "./parts.tsx";
import { ModGauges, NameTags, QuestStatus } from "./quest-and-mod-hud.tsx";
import { TouchControls } from "./touch-controls.tsx";

const BANNER_SECONDS = 2;

export function Hud({ run, paused }: { run: Run; paused: boolean }): VNode {
  const ended = useStatus(run, ({ summary }) => summary !== null);
  const touch = device.value === "touch";
  return (
    <main
      class={`hud${ended ? " ended" : ""}${run.watching ? " watching" : ""}`}
      inert={paused || ended}
      onContextMenu={(event) => event.preventDefault()}
    >
      <Glow run={run} />
      {(run.mod || run.quest) && <NameTags run={run} />}
      {touch && !paused && !run.watching && <TouchControls run={run} />}
      <div class="vitals">
        <Health run={run} />
        <Streak run={run} />
        {run.quest && <QuestStatus run={run} quest={run.quest} />}
      </div>
      <Countdown run={run} />
      <DefeatedCount run={run} />
      {run.mod && <ModGauges run={run} mod={run.mod} />}
      <Messages run={run} />
      <Cards run={run} />
      <Weapons run={run} />
      <Level run={run} />
      {!touch && !run.watching && <Moves run={run} />}
    </main>
  );
}

/** The screen's edges: gold in a frenzy, red at low health, and a flash for a hit or a nova. */
function Glow({ run }: { run: Run }): VNode {
  const { hurt, nova } = useGame().latest.value;
  const mood = useStatus(run, ({ frenzy, hp, maxHp }) =>
    frenzy > 0 ? "frenzied" : hp < maxHp * 0.3 ? "failing" : "calm",
  );
  return (
    <div class={`glow ${mood}`}>
      {wantsFlashes() && hurt && <div key={`hurt ${hurt}`} class="flash hurt" />}
      {wantsFlashes() && nova && <div key={`nova ${nova}`} class="flash nova" />}
    </div>
  );
}

function Messages({ run }: { run: Run }): VNode {
  const game = useGame();
  const { hud, lessons, endless } = words.value;
  const surging = useStatus(
    run,
    ({ tick }) => (tick - (game.latest.value.surge ?? -Infinity)) * TICK < BANNER_SECONDS,
  );
  const goingOn = useStatus(
    run,
    (status) => status.endless && status.tick * TICK - table.arena.duration < BANNER_SECONDS,
  );
  const banner = goingOn ? endless.banner : surging && hud.surge;
  const lesson = game.tutorial.lesson.value;
  const advice =
    lesson === "move" || lesson === "dash" || lesson === "nova"
      ? fill(lessons[device.value === "touch" ? (`${lesson}Touch` as const) : lesson], {
          key: bindings()[lesson],
        })
      : lesson && lessons[lesson];
  return (
    <div class="messages" aria-live="polite">
      {advice && !banner && (
        <p key={lesson} class="lesson">
          {advice}
        </p>
      )}
      {banner && <p class="banner">{banner}</p>}
    </div>
  );
}
