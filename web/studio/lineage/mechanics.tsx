// Each mechanic of a version: what the plan intended, and whether play confirmed it.

import { Check, CircleHelp, FileText, X } from "lucide";
import type { Clause } from "../../generated/types/studio/Clause.ts";
import { Button, Icon } from "../../ui/icon.tsx";
import { engine } from "../engine/client.ts";
import { download } from "../parts/files.ts";
import { isFreeForm, templateNamed, type Watch } from "../parts/frame.tsx";
import { attempt } from "../parts/notices.tsx";
import { address } from "../route.ts";
import { localised, say } from "../words.ts";
import type { LineageContext, VersionDetails } from "./context.ts";
import { Findings } from "./evidence.tsx";
import { Standing } from "./proof.tsx";
import { isByEarlierJudge } from "./proof-parts.ts";
import { PinAndBan } from "./taste.tsx";

interface MechanicsProps {
  context: LineageContext;
  details: VersionDetails;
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
  context,
  details: { version },
  onWatch,
  clause,
}: MechanicsProps & { clause: Clause }) {
  const { name, title, hint, since } = clause;
  const evidence = version.evidence.find((it) => it.mechanic === name);
  const isEvolved = since > 1 || context.overview.heading.by_model;
  const hasCard =
    isEvolved && !isFreeForm(version) && version.mechanics.some((it) => it.name === name);
  async function saveCard() {
    const [template, origin] = await Promise.all([
      templateNamed("card.template"),
      context.reader.version(context.id, since),
    ]);
    const card = await (await engine).card(template, version, origin, name);
    download(`${version.id}-${name}.html`, card);
  }
  return (
    <li>
      <div class="row">
        <div class="naming">
          <h3>{localised(title)}</h3>
          <Plan
            clause={clause}
            isHalf={clause.intent === "add" && evidence?.outcome === "changes_results"}
          />
        </div>
        <span class="marks">
          {hasCard && (
            <Button icon={FileText} label={say("card")} onClick={() => attempt(saveCard)} />
          )}
          {isEvolved && <PinAndBan context={context} name={name} title={localised(title)} />}
        </span>
      </div>
      <p>
        {localised(hint)}{" "}
        {since > 1 && since !== version.number && (
          <a href={address(context.id, since)}>{say("evidenceIn", { number: since })}</a>
        )}
      </p>
      {evidence && (
        <Findings evidence={evidence} onWatch={onWatch} isEarlier={isByEarlierJudge(version)} />
      )}
    </li>
  );
}

export function Mechanics(props: MechanicsProps) {
  const { version, parent, report } = props.details;
  const isPlain = (it: Clause) =>
    parent && it.since === 1 && it.intent === "preserve" && it.held !== false;
  const rows = (clauses: Clause[]) => (
    <ul class="mechanics">
      {clauses.map((it) => (
        <Row key={it.name} {...props} clause={it} />
      ))}
    </ul>
  );
  const plain = report.clauses.filter(isPlain);
  return (
    <section class="card">
      <h2>{say(parent ? "planAndResult" : "mechanics")}</h2>
      <Standing version={version} />
      {version.authorship?.concept && <p>{version.authorship.concept}</p>}
      {version.notes.map((note) => (
        <p key={note} class="note" lang="en">
          {note}
        </p>
      ))}
      {rows(report.clauses.filter((it) => !isPlain(it)))}
      {plain.length > 0 && (
        <details>
          <summary>{say("basePreserved", { count: plain.length })}</summary>
          {rows(plain)}
        </details>
      )}
    </section>
  );
}
