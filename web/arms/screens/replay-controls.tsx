// The controls of a replay that is being watched.

import { Pause, Play, X } from "lucide";
import type { VNode } from "preact";
import { Icon } from "../../ui/icon.tsx";
import { fill } from "../../ui/words.ts";
import { RULES_VERSION, TICK } from "../engine.ts";
import { clock, words } from "../words.ts";
import { type RunProps, useStatus } from "./gauges.tsx";
import { useFocus, useGame } from "./parts.tsx";

const SPEEDS = [1, 2, 4, 8, 0.25, 0.5];

export function ReplayControls({ run }: RunProps): VNode {
  const game = useGame();
  const { replay, controls } = words.value;
  const [length, spacing] = [run.fight.length(), run.fight.spacing()];
  const place = useStatus(run, ({ tick }) => Math.floor(tick / spacing));
  const now = useStatus(run, ({ tick }) => clock(tick * TICK + 0.001));
  const [replayPaused, speed] = [run.replayPaused.value, run.speed.value];
  const quicken = (): void => {
    run.speed.value = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length] ?? 1;
  };
  return (
    <section class="card transport" aria-label={replay.name}>
      <button
        ref={useFocus<HTMLButtonElement>()}
        type="button"
        class="round"
        aria-label={replayPaused ? replay.play : controls.pause}
        onClick={() => game.togglePause()}
      >
        <Icon of={replayPaused ? Play : Pause} />
      </button>
      <label>
        <span class="caption">
          <b>{fill(replay.verified, { rules: RULES_VERSION })}</b>
          <span>
            {now} / {clock(length * TICK + 0.001)}
          </span>
        </span>
        <input
          type="range"
          aria-label={replay.seek}
          aria-valuetext={now}
          min={0}
          max={Math.ceil(length / spacing) - 1}
          value={place}
          onInput={({ currentTarget }) => game.seek(currentTarget.valueAsNumber * spacing)}
        />
      </label>
      <button
        type="button"
        class="button small speed"
        aria-label={fill(replay.speed, { speed })}
        onClick={quicken}
      >
        {speed}×
      </button>
      <button
        type="button"
        class="round"
        aria-label={replay.close}
        onClick={() => game.stopWatching()}
      >
        <Icon of={X} />
      </button>
    </section>
  );
}
