// Which screen is over the canvas.

import { useComputed } from "@preact/signals";
import { X } from "lucide";
import type { VNode } from "preact";
import { Icon } from "../../ui/icon.tsx";
import { dismiss, problem, success } from "../../ui/notices.ts";
import { type Game, STEPS } from "../game.ts";
import { words } from "../words.ts";
import { Header } from "./header.tsx";
import { Hud } from "./hud.tsx";
import { HeavyOffer } from "./model-import.tsx";
import { Onboarding } from "./onboarding.tsx";
import { LazyBench } from "./own-toys.tsx";
import { GameContext, press } from "./parts.tsx";
import { Pause } from "./pause.tsx";
import { Checking } from "./play-modes.tsx";
import { ReplayControls } from "./replay-controls.tsx";
import { Result } from "./result.tsx";
import { Settings } from "./settings.tsx";

export function Screens({ game }: { game: Game }): VNode {
  const [screen, run] = [game.screen.value, game.run.value];
  const summary = useComputed(() => game.run.value?.status.value.summary).value;
  const fighting = screen === "battle" || screen === "paused";
  const step = STEPS.find((step) => step === screen);
  return (
    <GameContext.Provider value={game}>
      <div class="screen" data-screen={screen}>
        <Header />
        {fighting && run && <Hud key={run} run={run} paused={screen === "paused"} />}
        {fighting && run?.watching && <ReplayControls key={run.fight} run={run} />}
        {screen === "paused" && <Pause />}
        {screen === "result" && run && summary && <Result key={run} run={run} summary={summary} />}
        {screen === "bench" && <LazyBench />}
        {step && <Onboarding key={step} step={step} />}
        <Settings />
        <HeavyOffer />
        <Checking />
        <Notices />
      </div>
    </GameContext.Provider>
  );
}

function Notices(): VNode {
  return (
    <div class="notices">
      <p role="status">{success.value?.text}</p>
      <div class="problem">
        <p role="alert">{problem.value}</p>
        {problem.value && (
          <button type="button" class="round" aria-label={words.value.dismiss} {...press(dismiss)}>
            <Icon of={X} />
          </button>
        )}
      </div>
    </div>
  );
}
