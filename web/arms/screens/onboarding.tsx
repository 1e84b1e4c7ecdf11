// Character, Loadout and Ready: the three steps before a battle.

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { fill } from "../../ui/words.ts";
import { battleMode } from "../battle-mode.ts";
import { type Loadout, table } from "../engine.ts";
import { STEPS, type Step } from "../game.ts";
import { CHOOSABLE_SLOTS, partOf, slotOf } from "../models/battle-slots.ts";
import { loadout } from "../saved.ts";
import { choose, wornToys } from "../toys/looks.ts";
import { words } from "../words.ts";
import { Briefing } from "./briefing.tsx";
import { Legend } from "./legend.tsx";
import { Menu } from "./menu.tsx";
import { Invitation, OwnToys } from "./own-toys.tsx";
import { useFocus, useGame } from "./parts.tsx";
import { PlayModes } from "./play-modes.tsx";
import { About, Lineup, Orbits, Stats, Tile } from "./toy-details.tsx";

type Part = keyof Loadout;

export function Onboarding({ step }: { step: Step }): VNode {
  const game = useGame();
  const { flow } = words.value;
  const next = STEPS[STEPS.indexOf(step) + 1];
  const mode = battleMode.value;
  const hasGoal = step === "ready" && mode.kind === "quest" && mode.quest.mission;
  const lead = hasGoal ? words.value.mission.lead : flow[`${step}Lead`];
  const onNext = (): void => {
    if (next) game.screen.value = next;
    else void game.start();
  };
  const actions = (
    <>
      {step !== "character" && (
        <button type="button" class="button" onClick={() => game.back()}>
          {flow.back}
        </button>
      )}
      {next ? (
        <button type="submit" class="button primary">
          {next === "loadout" ? flow.toLoadout : flow.toReady}
        </button>
      ) : (
        <Start label={flow.play} />
      )}
    </>
  );
  return (
    <Menu
      actions={actions}
      overlay={step === "character" && <Invitation />}
      offersImport={step !== "character"}
      onNext={onNext}
    >
      <ol class="steps" aria-label={flow.steps}>
        {STEPS.map((each) => (
          <li key={each} aria-current={each === step ? "step" : undefined}>
            {flow[each]}
          </li>
        ))}
      </ol>
      <h1>{flow[`${step}Title`]}</h1>
      <p class="lead">{fill(lead, { seconds: table.arena.duration })}</p>
      {step === "character" && <Choice part="hero" first />}
      {step === "loadout" && (
        <div class="choices">
          <Choice part="returning" first />
          <Choice part="shooter" />
        </div>
      )}
      {step === "ready" && <Briefing />}
      {step === "ready" && <Lineup />}
      {step !== "loadout" && <PlayModes />}
      {step === "ready" && <Legend />}
      {step === "ready" && <Orbits />}
    </Menu>
  );
}

/** The button that starts a battle, which may have to wait for its models. */
export function Start({ label }: { label: string }): VNode {
  const starting = useGame().starting.value;
  return (
    <button ref={useFocus<HTMLButtonElement>()} type="submit" class="button primary">
      {starting ? words.value.flow.starting : label}
    </button>
  );
}

function Choice({ part, first = false }: { part: Part; first?: boolean }): VNode {
  const { flow, slots } = words.value;
  const isHero = part === "hero";
  const chosen = slotOf(loadout.value, part);
  const toy = wornToys.value.get(chosen);
  const group = useRef<HTMLFieldSetElement>(null);
  useLayoutEffect(() => {
    const input = group.current?.querySelector<HTMLElement>(":checked");
    if (first) input?.focus({ preventScroll: true, focusVisible: false });
  }, [first]);
  return (
    <fieldset ref={group} class={`choice ${part}`}>
      <legend class={isHero ? "unseen" : "eyebrow"}>{isHero ? flow.hero : slots[part]}</legend>
      <div class="tiles">
        {CHOOSABLE_SLOTS.filter((slot) => partOf(slot) === part).map((slot) => (
          <Tile
            key={slot}
            group={part}
            slot={slot}
            isChosen={slot === chosen && !toy}
            onChoose={choose}
          />
        ))}
      </div>
      <OwnToys part={part} />
      <div aria-live="polite">
        <About id={loadout.value[part]} toy={toy} />
      </div>
      {isHero && <Stats id={loadout.value.hero} />}
    </fieldset>
  );
}
