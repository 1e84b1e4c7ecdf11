// A scheme's steps, with the game master's buttons for its clock and its clues.

import { Check, Eye, FastForward, Pause, Play, ShieldCheck, Trophy } from "lucide";
import type { SchemeAction } from "../../generated/types/world/SchemeAction.ts";
import type { StepSheet } from "../../generated/types/world/StepSheet.ts";
import { Button, Icon } from "../../ui/icon.tsx";
import { Link, LinkedText } from "../components/prose.tsx";
import type { Sheet } from "../engine/types.ts";
import { attempt } from "../notices.ts";
import { Facts } from "../records/facts.tsx";
import { announceEdit, edit, forPlayers } from "../session.ts";
import { type Phrase, say } from "../words.ts";
import { StepClock } from "./clock.tsx";

const ACTIONS = {
  pause: [Pause, "schemePause", "schemePaused"],
  resume: [Play, "schemeResume", "schemeResumed"],
  foil: [ShieldCheck, "schemeFoil", "schemeFoiled"],
  carry_out: [FastForward, "schemeCarryOut", "schemeCarriedOut"],
  defeat: [Trophy, "schemeDefeat", "schemeDefeated"],
} satisfies Record<SchemeAction, [unknown, Phrase, Phrase]>;

function Action({ sheet, action }: { sheet: Sheet; action: SchemeAction }) {
  const [icon, label, news] = ACTIONS[action];
  const act = () =>
    attempt(async () => {
      await edit({ op: "scheme", id: sheet.id, action });
      announceEdit(say(news));
    });
  return <Button icon={icon} label={say(label)} disabled={sheet.marks.travado} onClick={act} />;
}

export function Steps({ sheet }: { sheet: Sheet }) {
  const state = String(sheet.fields.estado);
  const isOver = ["vitoriosa", "derrotada", "abandonada"].includes(state);
  return (
    <section class="steps" aria-label={say("schemeSteps")}>
      <header>
        <h3>{say("schemeSteps")}</h3>
        {!forPlayers.value && !isOver && (
          <div class="tools">
            <Action sheet={sheet} action={state === "pausada" ? "resume" : "pause"} />
            <Action sheet={sheet} action="defeat" />
          </div>
        )}
      </header>
      {sheet.steps.length === 0 && !forPlayers.value && <p class="hint">{say("schemeNoSteps")}</p>}
      {sheet.steps.map((step, at) => (
        <Step key={at} sheet={sheet} step={step} at={at} />
      ))}
    </section>
  );
}

function Step({ sheet, step, at }: { sheet: Sheet; step: StepSheet; at: number }) {
  const { heading, tags, plan, clock, clues, facts, state } = step;
  const isOver = state !== "pendente" && state !== "em curso";
  const find = (clue: number) =>
    attempt(async () => {
      await edit({ op: "reveal", what: { clue: { scheme: sheet.id, step: at, clue } } });
      announceEdit(say("revealedToPlayers"));
    });
  return (
    <section class={`step ${clock ? "present" : ""}`} aria-label={heading}>
      <header>
        <h4>{heading}</h4>
        <ul class="tags">
          {tags.map((tag) => (
            <li key={tag}>{tag}</li>
          ))}
        </ul>
      </header>
      <p class="plan">
        <LinkedText text={plan} />
      </p>
      {clock && <StepClock clock={clock} />}
      <details open={Boolean(clock) || forPlayers.value}>
        <summary>{say("stepDetails")}</summary>
        <ul class="clues">
          {clues.map(({ text, source, found }, number) => (
            <li key={number}>
              {found ? (
                <span class="found" role="img" aria-label={say("clueIsFound")}>
                  <Icon of={Check} />
                </span>
              ) : (
                <Button
                  icon={Eye}
                  label={say("clueFound", { step: at + 1, clue: number + 1 })}
                  bare
                  disabled={sheet.knowledge?.hidden}
                  onClick={() => find(number)}
                />
              )}
              <p>
                <LinkedText text={text} />
                {source && !text.includes(source.text) && (
                  <small>
                    {" "}
                    (<Link to={source} />)
                  </small>
                )}
              </p>
            </li>
          ))}
        </ul>
        <Facts facts={facts} />
      </details>
      {clock && !isOver && (
        <div class="tools">
          <Action sheet={sheet} action="foil" />
          <Action sheet={sheet} action="carry_out" />
        </div>
      )}
    </section>
  );
}
