// Beside the tree: the order to evolve, a run's stages as they pass, or why it has stopped.

import { Pause, Play, Sprout } from "lucide";
import { useState } from "preact/hooks";
import type { Doing } from "../../generated/types/studio/Doing.ts";
import type { Progress } from "../../generated/types/studio/Progress.ts";
import type { Refusal } from "../../generated/types/studio/Refusal.ts";
import { Button, Icon } from "../../ui/icon.tsx";
import { attempt, Fault } from "../parts/notices.tsx";
import { address } from "../route.ts";
import { say } from "../words.ts";
import type { Bench } from "./bench.ts";

const COMPOSING = ["planning", "screening", "playtesting", "tuning", "scoring"] as const;
const WRITING = ["planning", "asking", "validating", "measuring"] as const;

function stepOf(doing: Doing) {
  return doing.at === "composing" ? doing.stage.stage : doing.at;
}

function detailOf(doing: Doing): string {
  if (doing.at === "asking") return say("doing.asking", { agent: doing.agent, count: doing.bytes });
  const stage = doing.at === "composing" ? doing.stage : undefined;
  const count =
    stage?.stage === "screening"
      ? stage.drafts
      : stage?.stage === "playtesting"
        ? stage.finalists
        : 0;
  return say(`doing.${stepOf(doing)}`, { count });
}

function Stages({ bench: { id, outline, shelf }, run }: { bench: Bench; run: Progress }) {
  const now = stepOf(run.doing);
  const steps = outline.heading.by_model ? WRITING : now === "playing" ? [now] : COMPOSING;
  const reached = now === "checking" ? steps.length : (steps as readonly string[]).indexOf(now);
  const number = run.number || outline.nodes.length + 1;
  return (
    <>
      <div class="row">
        <h2>{say("making", { number, wanted: Math.max(number, outline.wanted) })}</h2>
        <Button
          icon={Pause}
          label={say(run.stopping ? "stopping" : "stop")}
          disabled={run.stopping}
          onClick={() => attempt(() => shelf.cancel(id))}
        />
      </div>
      <ol class="stages">
        {steps.map((step, index) => (
          <li
            key={step}
            class={index < reached ? "passed" : ""}
            aria-current={index === reached && "step"}
          >
            {say(`step.${step}`)}
          </li>
        ))}
      </ol>
      <p class="aside" role="status">
        {detailOf(run.doing)}
      </p>
      {run.news.length > 0 && <small lang="en">{run.news.at(-1)}</small>}
    </>
  );
}

function Growing({ bench: { outline, order, shelf }, number }: { bench: Bench; number: number }) {
  const [generations, setGenerations] = useState(1);
  const [choosing, setChoosing] = useState(outline.choosing);
  const { by_model } = outline.heading;
  const hasChild = outline.nodes.some((it) => it.parent === number);
  if (by_model && !shelf.model) {
    return (
      <p class="aside">
        {say("growNeedsModel")} <code>oddforge serve --model PROVIDER:NAME</code>
      </p>
    );
  }
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        void order({ do: "grow", parent: String(number), generations, choosing });
      }}
    >
      <div class="row">
        <button type="submit" class="button primary">
          <Icon of={Sprout} /> {say(hasChild ? "branchFrom" : "evolveFrom", { number })}
        </button>
        <select
          aria-label={say("generations")}
          onChange={({ currentTarget }) => setGenerations(Number(currentTarget.value))}
        >
          {[1, 2, 3, 5, 10].map((count) => (
            <option key={count} value={count}>
              {say("generationCount", { count })}
            </option>
          ))}
        </select>
      </div>
      {!by_model && (
        <label class="tick">
          <input type="checkbox" checked={choosing} onChange={() => setChoosing(!choosing)} />
          {say("letMeChoose")}
        </label>
      )}
    </form>
  );
}

interface HelmProps {
  bench: Bench;
  /** Of the chosen version, or 0 while there is none. */
  number: number;
  fault: Refusal | null | undefined;
  /** Whether the outline is newer than the last news of a run. */
  isFresh: boolean;
}

function Controls({ bench, number, isFresh }: HelmProps) {
  const { run, order, outline } = bench;
  const { state, versions, by_model } = outline.heading;
  if (run) return <Stages bench={bench} run={run} />;
  if (state === "unfinished" && !isFresh) return null;
  const settle = () => order({ do: "settle" });
  if (state === "unfinished") {
    return (
      <>
        <h2>{say("pausedAt", { count: versions, wanted: outline.wanted })}</h2>
        <div class="row">
          <Button
            icon={Play}
            label={say("resume")}
            kind="primary"
            onClick={() => order({ do: "resume" })}
          />
          {versions > 0 && <Button label={say("endHere")} onClick={settle} />}
        </div>
      </>
    );
  }
  if (state === "choosing") {
    return (
      <>
        <h2>{say("yourTurn")}</h2>
        <div class="row">
          {number > versions ? (
            <p class="aside">{say("finalistsWait", { count: outline.finalists.length })}</p>
          ) : (
            <a class="button primary" href={address(bench.id, versions + 1)}>
              {say("seeFinalists")}
            </a>
          )}
          <Button label={say("keepNone")} onClick={settle} />
        </div>
      </>
    );
  }
  return (
    <>
      {state === "barren" && <p class="fault">{say(by_model ? "modelFailed" : "barren")}</p>}
      {number > 0 && <Growing bench={bench} number={number} />}
    </>
  );
}

export function Helm(props: HelmProps) {
  return (
    <section class="helm" aria-label={say("evolve")}>
      {props.fault && <Fault refusal={props.fault} />}
      <Controls {...props} />
    </section>
  );
}
