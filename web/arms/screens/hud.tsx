// Everything over a battle, and the messages that come and go.

import type { VNode } from "preact";
import { fill } from "../../ui/words.ts";
import { TICK } from "../engine.ts";
import { device } from "../input/controls.ts";
import type { Run } from "../run.ts";
import { wantsFlashes } from "../scene/comfort.ts";
import { words } from "../words.ts";
import { Cards } from "./cards.tsx";
import { Arms, Countdown, Health, Level, Moves, Streak, Tally, useReading } from "./gauges.tsx";
import { bindings } from "./legend.tsx";
import { useGame } from "./parts.tsx";
import { Thumbs } from "./thumbs.tsx";

const BANNER_SECONDS = 2;

export function Hud({ run, paused }: { run: Run; paused: boolean }): VNode {
  const ended = useReading(run, ({ summary }) => summary !== null);
  const touch = device.value === "touch";
  return (
    <main
      class={ended ? "hud ended" : "hud"}
      inert={paused || ended}
      onContextMenu={(event) => event.preventDefault()}
    >
      <Glow run={run} />
      {touch && !paused && <Thumbs run={run} />}
      <div class="vitals">
        <Health run={run} />
        <Streak run={run} />
      </div>
      <Countdown run={run} />
      <Tally run={run} />
      <Messages run={run} />
      <Cards run={run} />
      <Arms run={run} />
      <Level run={run} />
      {!touch && <Moves run={run} />}
    </main>
  );
}

/** The screen's edges: gold in a frenzy, red at low health, and a flash for a hit or a nova. */
function Glow({ run }: { run: Run }): VNode {
  const { hurt, nova } = useGame().latest.value;
  const mood = useReading(run, ({ frenzy, hp, maxHp }) =>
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
  const { hud, lessons } = words.value;
  const surging = useReading(
    run,
    ({ tick }) => (tick - (game.latest.value.surge ?? -Infinity)) * TICK < BANNER_SECONDS,
  );
  const lesson = game.coach.lesson.value;
  const advice =
    lesson === "move" || lesson === "dash" || lesson === "nova"
      ? fill(lessons[device.value === "touch" ? (`${lesson}Touch` as const) : lesson], {
          key: bindings()[lesson],
        })
      : lesson && lessons[lesson];
  return (
    <div class="messages" aria-live="polite">
      {advice && !surging && (
        <p key={lesson} class="lesson">
          {advice}
        </p>
      )}
      {surging && <p class="banner">{hud.surge}</p>}
    </div>
  );
}
