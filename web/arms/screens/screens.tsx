// Which screen is over the canvas.

import { useComputed } from "@preact/signals";
import type { VNode } from "preact";
import type { Game } from "../game.ts";
import { problem, success } from "../notices.ts";
import { words } from "../words.ts";
import { Header } from "./header.tsx";
import { Hud } from "./hud.tsx";
import { HeavyOffer } from "./maker.tsx";
import { Onboarding } from "./onboarding.tsx";
import { GameContext, Icon } from "./parts.tsx";
import { Pause } from "./pause.tsx";
import { Result } from "./result.tsx";
import { Settings } from "./settings.tsx";

export function Screens({ game }: { game: Game }): VNode {
  const [screen, run] = [game.screen.value, game.run.value];
  const summary = useComputed(() => game.run.value?.status.value.summary).value;
  const fighting = screen === "battle" || screen === "paused";
  return (
    <GameContext.Provider value={game}>
      <div class="screen" data-screen={screen}>
        <Header />
        {fighting && run && <Hud key={run} run={run} paused={screen === "paused"} />}
        {screen === "paused" && <Pause />}
        {screen === "result" && run && summary && <Result run={run} summary={summary} />}
        {!fighting && screen !== "result" && <Onboarding key={screen} step={screen} />}
        <Settings />
        <HeavyOffer />
        <Notices />
      </div>
    </GameContext.Provider>
  );
}

function Notices(): VNode {
  const dismiss = (): void => {
    problem.value = "";
  };
  return (
    <div class="notices">
      <p role="status">{success.value}</p>
      <div class="problem">
        <p role="alert">{problem.value}</p>
        {problem.value && (
          <button type="button" class="round" aria-label={words.value.dismiss} onClick={dismiss}>
            <Icon name="close" />
          </button>
        )}
      </div>
    </div>
  );
}
