// A version's plan against what play bore out, mechanic by mechanic.

import { Check, CircleHelp, X } from "lucide";
import type { Clause } from "../../generated/types/studio/Clause.ts";
import { Icon } from "../../ui/icon.tsx";
import type { Watch } from "../parts/frame.tsx";
import { address } from "../route.ts";
import { say, told } from "../words.ts";
import type { Bench, Specimen } from "./bench.ts";
import { Proof } from "./evidence.tsx";
import { PinAndBan } from "./taste.tsx";

interface MechanicsProps {
  bench: Bench;
  specimen: Specimen;
  onWatch(watch: Watch): void;
}

function Plan({ clause: { intent, held }, isHalf }: { clause: Clause; isHalf: boolean }) {
  if (intent === "given") return null;
  const result = held === null ? "unmeasured" : held ? "held" : "broken";
  return (
    <>
      <span class={`chip ${intent}`}>{say(`intent.${intent}`)}</span>
      <small class={`result ${result}`}>
        <Icon of={{ unmeasured: CircleHelp, held: Check, broken: X }[result]} />
        {say(result === "unmeasured" ? result : isHalf ? "halfRealised" : `${result}.${intent}`)}
      </small>
    </>
  );
}

function Row({
  bench,
  specimen: { version },
  onWatch,
  clause,
}: MechanicsProps & { clause: Clause }) {
  const { name, title, hint, since } = clause;
  const evidence = version.evidence.find((it) => it.mechanic === name);
  return (
    <li>
      <div class="row">
        <div class="naming">
          <h3>{told(title)}</h3>
          <Plan
            clause={clause}
            isHalf={clause.intent === "add" && evidence?.outcome === "changes_results"}
          />
        </div>
        {(since > 1 || bench.outline.heading.by_model) && (
          <PinAndBan bench={bench} name={name} title={told(title)} />
        )}
      </div>
      <p>
        {told(hint)}{" "}
        {since > 1 && since !== version.number && (
          <a href={address(bench.id, since)}>{say("evidenceIn", { number: since })}</a>
        )}
      </p>
      {evidence && <Proof evidence={evidence} onWatch={onWatch} />}
    </li>
  );
}

export function Mechanics(props: MechanicsProps) {
  const { version, parent, sheet } = props.specimen;
  const isPlain = (it: Clause) =>
    parent && it.since === 1 && it.intent === "preserve" && it.held !== false;
  const rows = (clauses: Clause[]) => (
    <ul class="mechanics">
      {clauses.map((it) => (
        <Row key={it.name} {...props} clause={it} />
      ))}
    </ul>
  );
  const plain = sheet.clauses.filter(isPlain);
  return (
    <section class="card">
      <h2>{say(parent ? "planAndResult" : "mechanics")}</h2>
      {version.authorship?.concept && <p>{version.authorship.concept}</p>}
      {version.notes.map((note) => (
        <p key={note} class="note" lang="en">
          {note}
        </p>
      ))}
      {rows(sheet.clauses.filter((it) => !isPlain(it)))}
      {plain.length > 0 && (
        <details>
          <summary>{say("basePreserved", { count: plain.length })}</summary>
          {rows(plain)}
        </details>
      )}
    </section>
  );
}
