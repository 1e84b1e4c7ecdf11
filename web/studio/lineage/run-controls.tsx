// The panel beside the tree: the form that evolves a version, a run's stages, or why it has
// stopped.

import { Pause, Play, Sprout } from "lucide";
import { useState } from "preact/hooks";
import type { Activity } from "../../generated/types/studio/Activity.ts";
import type { Refusal } from "../../generated/types/studio/Refusal.ts";
import { Button, Icon } from "../../ui/icon.tsx";
import type { Run } from "../backends/updates.ts";
import { attempt, Fault } from "../parts/notices.tsx";
import { address } from "../route.ts";
import { say } from "../words.ts";
import type { LineageContext } from "./context.ts";
import { StageBar } from "./stage-bar.tsx";

const COMPOSING = ["planning", "screening", "playtesting", "tuning", "scoring"] as const;
const WRITING = ["planning", "asking", "validating", "measuring"] as const;

function stepOf(doing: Activity) {
  return doing.at === "composing" ? doing.stage.stage : doing.at;
}

function detailOf(doing: Activity): string {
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

function Stages({
  context: { id, overview, backend },
  run,
}: {
  context: LineageContext;
  run: Run;
}) {
  const { by_model } = overview.heading;
  // A model's game is tried in a browser while it is written, for the visuals agent's screenshot.
  const now = by_model && run.doing.at === "checking" ? "asking" : stepOf(run.doing);
  const steps = by_model ? WRITING : now === "playing" ? [now] : COMPOSING;
  const reached = now === "checking" ? steps.length : (steps as readonly string[]).indexOf(now);
  const number = run.number || overview.nodes.length + 1;
  return (
    <>
      <div class="row">
        <h2>{say("making", { number, wanted: Math.max(number, overview.wanted) })}</h2>
        <Button
          icon={Pause}
          label={say(run.stopping ? "stopping" : "stop")}
          disabled={run.stopping}
          onClick={() => attempt(() => backend.cancel(id))}
        />
      </div>
      <StageBar labels={steps.map((it) => say(`step.${it}`))} reached={reached} />
      <p class="aside" role="status">
        {detailOf(run.doing)}
      </p>
      {run.playtests && (
        <progress aria-label={say("playtests")} value={run.playtests[0]} max={run.playtests[1]} />
      )}
      {run.news.length > 0 && <small lang="en">{run.news.at(-1)}</small>}
    </>
  );
}

function GrowForm({
  context: { overview, order, backend },
  number,
}: {
  context: LineageContext;
  number: number;
}) {
  const [generations, setGenerations] = useState(1);
  const [choosing, setChoosing] = useState(overview.choosing);
  const { by_model } = overview.heading;
  const hasChild = overview.nodes.some((it) => it.parent === number);
  if (by_model && !backend.model && !(overview.is_pasted && backend.reply)) {
    return (
      <p class="aside">
        {say("growNeedsModel")}{" "}
        <code>oddforge serve{overview.is_pasted ? "" : " --model PROVIDER:NAME"}</code>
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
      <label class="tick">
        <input type="checkbox" checked={choosing} onChange={() => setChoosing(!choosing)} />
        {say(by_model ? "letMeChoosePlans" : "letMeChoose")}
      </label>
    </form>
  );
}

interface RunControlsProps {
  context: LineageContext;
  /** The number of the chosen version, or 0 while there is none. */
  number: number;
  fault: Refusal | null | undefined;
}

function Controls({ context, number }: RunControlsProps) {
  const { run, order, overview, prompt } = context;
  const { state, versions, by_model } = overview.heading;
  if (run) return <Stages context={context} run={run} />;
  if (state === "unfinished" && prompt === undefined) return null;
  const settle = () => order({ do: "settle" });
  if (state === "unfinished" && prompt) {
    return (
      <>
        <h2>{say("yourTurn")}</h2>
        <div class="row">
          <p class="aside">{say("promptWaits")}</p>
          {versions > 0 && <Button label={say("endHere")} onClick={settle} />}
        </div>
      </>
    );
  }
  if (state === "unfinished") {
    return (
      <>
        <h2>{say("pausedAt", { count: versions, wanted: overview.wanted })}</h2>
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
            <p class="aside">
              {by_model
                ? say("plansWait")
                : say("finalistsWait", { count: overview.finalists.length })}
            </p>
          ) : (
            <a class="button primary" href={address(context.id, versions + 1)}>
              {say(by_model ? "seePlans" : "seeFinalists")}
            </a>
          )}
          {versions > 0 && (
            <Button label={say(by_model ? "endHere" : "keepNone")} onClick={settle} />
          )}
        </div>
      </>
    );
  }
  return (
    <>
      {state === "barren" && <p class="fault">{say(by_model ? "modelFailed" : "barren")}</p>}
      {number > 0 && <GrowForm context={context} number={number} />}
    </>
  );
}

export function RunControls(props: RunControlsProps) {
  return (
    <section class="helm" aria-label={say("evolve")} tabIndex={-1} data-takes-focus>
      {props.fault && <Fault refusal={props.fault} />}
      <Controls {...props} />
    </section>
  );
}
