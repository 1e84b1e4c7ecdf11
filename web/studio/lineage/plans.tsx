// A model's plans for the next version, to choose from before anything is built.

import { Hammer, RefreshCw } from "lucide";
import { useState } from "preact/hooks";
import type { OfferedPlan } from "../../generated/types/studio/OfferedPlan.ts";
import type { PlanOffer } from "../../generated/types/studio/PlanOffer.ts";
import { Button } from "../../ui/icon.tsx";
import { recall, remember } from "../remembered.ts";
import { say } from "../words.ts";
import type { LineageContext } from "./context.ts";

const MAX_NOTE_LETTERS = 2000;

function PlanCard({ plan, onBuild }: { plan: OfferedPlan; onBuild(): void }) {
  const names = (list: string[]) => list.join(", ").replaceAll("_", " ");
  const others = (["recombine", "remove"] as const).filter((it) => plan.plan[it].length > 0);
  return (
    <li class="card" aria-label={plan.name}>
      <h3>{plan.name}</h3>
      <p>
        {plan.concept}{" "}
        <small>
          {others.map((it) => say(`finalist.${it}`, { names: names(plan.plan[it]) })).join(" ")}
        </small>
      </p>
      <dl>
        {(["pressure", "answer", "cost"] as const).map((part) => (
          <div key={part}>
            <dt class="eyebrow">{say(`part.${part}`)}</dt>
            <dd>{plan[part]}</dd>
          </div>
        ))}
      </dl>
      <details>
        <summary>{say("itsRules")}</summary>
        {plan.rules.map(([title, rule]) => (
          <p key={title}>
            <b>{title}.</b> {rule}
          </p>
        ))}
      </details>
      <Button
        icon={Hammer}
        label={say("buildPlan", { name: plan.name })}
        kind="primary"
        onClick={onBuild}
      />
    </li>
  );
}

export function Plans({ context, offer }: { context: LineageContext; offer: PlanOffer }) {
  const key = `note.${context.id}`;
  const [note, setNote] = useState(recall(key) ?? "");
  async function choose(plan: number | null) {
    if (await context.order({ do: "choose_plan", plan, note })) remember(key, null);
  }
  return (
    <section class="plans" aria-labelledby="plans">
      <div>
        <h2 id="plans">{say("choosePlan", { number: offer.version })}</h2>
        <p class="aside">{say("planChoiceCounts")}</p>
      </div>
      <div class="wish">
        <input
          aria-label={say("planNote")}
          placeholder={say("planNoteExample")}
          maxLength={MAX_NOTE_LETTERS}
          value={note}
          onInput={({ currentTarget: { value } }) => {
            setNote(value);
            remember(key, value || null);
          }}
        />
        <Button icon={RefreshCw} label={say("otherPlans")} onClick={() => choose(null)} />
      </div>
      <ul>
        {offer.plans.map((plan, index) => (
          <PlanCard key={plan.written} plan={plan} onBuild={() => choose(index)} />
        ))}
      </ul>
    </section>
  );
}

/** What the designer made of each offer, newest first. */
export function PlanVerdicts({ offers }: { offers: PlanOffer[] }) {
  const rows = offers.flatMap(({ version, plans, verdict }, turn) =>
    verdict ? [{ version, plans, verdict, turn }] : [],
  );
  if (rows.length === 0) return null;
  return (
    <>
      <h3>{say("yourVerdicts")}</h3>
      <ul class="mechanics verdicts">
        {rows.reverse().map(({ version, plans, verdict, turn }) => {
          const [chosen] = plans.filter((_, index) => index === verdict.plan);
          const others = plans.filter((it) => it !== chosen).map((it) => it.name);
          return (
            <li key={turn}>
              <b>{say("version", { number: version })}.</b>{" "}
              {chosen && say("chosePlan", { name: chosen.name })}{" "}
              {others.length > 0 && say("passedOverPlans", { names: others.join("; ") })}{" "}
              {verdict.note && <q>{verdict.note}</q>}
            </li>
          );
        })}
      </ul>
    </>
  );
}
