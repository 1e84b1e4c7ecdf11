// The pause screen.

import type { VNode } from "preact";
import { words } from "../words.ts";
import { ModCard, QuestCard } from "./briefing.tsx";
import { Legend } from "./legend.tsx";
import { ModelImport } from "./model-import.tsx";
import { useFocus, useGame } from "./parts.tsx";

export function Pause(): VNode {
  const game = useGame();
  const { pause, result, endless } = words.value;
  const resume = useFocus<HTMLButtonElement>();
  const run = game.run.value;
  return (
    <div class="paused">
      <section class="card panel" role="dialog" aria-label={pause.name}>
        <div class="sheet">
          <p class="eyebrow">{pause.name}</p>
          <h1>{pause.title}</h1>
          <Legend />
          {run?.quest && <QuestCard quest={run.quest} />}
          {run?.mod && <ModCard mod={run.mod} />}
          <ModelImport />
        </div>
        <div class="actions">
          {run?.isEndless ? (
            <button type="button" class="button" onClick={() => game.endRun()}>
              {endless.end}
            </button>
          ) : (
            <>
              <button type="button" class="button" onClick={() => game.goTo("character")}>
                {result.change}
              </button>
              <button type="button" class="button" onClick={() => void game.start()}>
                {pause.restart}
              </button>
            </>
          )}
          <button ref={resume} type="button" class="button primary" onClick={() => game.resume()}>
            {pause.resume}
          </button>
        </div>
      </section>
    </div>
  );
}
