// The three parts of a twist's proof, and what kind of twist it is.

import { Check, Minus, X } from "lucide";
import type { Proof } from "../../generated/types/evolve/Proof.ts";
import type { Version } from "../../generated/types/evolve/Version.ts";
import { Icon } from "../../ui/icon.tsx";
import { figure, say } from "../words.ts";
import { isByEarlierJudge, layersOf, proofParts } from "./proof-parts.ts";

const MARKS = { passed: Check, failed: X, unreached: Minus };

export function FamilyChips({ proof }: { proof: Proof }) {
  const [{ family, pays_points }, changed] = [proof, layersOf(proof, { say })];
  return (
    <p class="family">
      <span class={`chip ${family === "bonus" ? "bad" : "twist"}`}>{say(`family.${family}`)}</span>{" "}
      <small>
        {changed && say("changesLayers", { layers: changed })}{" "}
        {pays_points && family !== "bonus" && say("paysPoints")}
      </small>
    </p>
  );
}

/** With `isBrief`, a part that passed shows only its bars. */
export function ProofParts({ proof, isBrief }: { proof: Proof; isBrief?: boolean }) {
  return (
    <ol class="parts">
      {proofParts(proof, { say, figure }).map(({ name, title, status, sentence, bars, note }) => (
        <li key={name} class={status}>
          <h4>
            <Icon of={MARKS[status]} /> {title}
            <span class="unseen">: {say(`proof.is.${status}`)}</span>
          </h4>
          {!(isBrief && status === "passed") && <p>{sentence}</p>}
          <div class="contest">
            {bars.map(({ label, value, share, isLead }) => (
              <div key={label + value} class={isLead ? "lead" : ""}>
                <span>{label}</span>
                <b>{value}</b>
                <div class="bar" style={{ "--share": `${100 * share}%` }} />
              </div>
            ))}
          </div>
          {!isBrief && note && <small>{note}</small>}
        </li>
      ))}
    </ol>
  );
}

/** Says plainly if a version's scores are the earlier judge's, or if it has no proven twist. */
export function Standing({ version }: { version: Version }) {
  if (version.parent === null) return null;
  if (isByEarlierJudge(version)) return <p class="standing">{say("earlierJudge")}</p>;
  const isProven = version.evidence.some((it) => it.outcome === "gives_decision");
  return isProven ? null : <p class="standing">{say("noTwist")}</p>;
}
