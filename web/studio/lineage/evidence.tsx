// What the bots found of one mechanic.

import { Bot } from "lucide";
import type { Comparison } from "../../generated/types/evolve/Comparison.ts";
import type { Evidence } from "../../generated/types/evolve/Evidence.ts";
import type { Outcome } from "../../generated/types/evolve/Outcome.ts";
import { Button } from "../../ui/icon.tsx";
import type { Watch } from "../parts/frame.tsx";
import { figure, say, signed } from "../words.ts";
import { FamilyChips, ProofParts } from "./proof.tsx";

interface EvidenceProps {
  evidence: Evidence;
  onWatch(watch: Watch): void;
}

export function Verdict({ outcome, isEarlier }: { outcome: Outcome; isEarlier: boolean }) {
  const shown = isEarlier && outcome === "gives_decision" ? "earlier_decision" : outcome;
  return <b class={`outcome ${shown}`}>{say(`outcome.${shown}`)}</b>;
}

export function WatchButton({ evidence: { replay, mechanic }, onWatch }: EvidenceProps) {
  return replay ? (
    <Button icon={Bot} label={say("watchBot")} onClick={() => onWatch({ mechanic })} />
  ) : null;
}

export function measured({ difference, margin }: Comparison): string {
  return `${signed(difference, 1)} ± ${figure(margin, 1)}`;
}

/** The two experiments of the earlier judge. */
function Trials({ evidence }: { evidence: Evidence }) {
  const trials = (["on_against_off", "aware_against_blind"] as const).flatMap((kind) => {
    const comparison = evidence[kind];
    return comparison ? [{ kind, ...comparison }] : [];
  });
  // Both intervals are drawn on one scale, which always shows zero.
  const ends = trials.flatMap((it) => [it.difference - it.margin, it.difference + it.margin]);
  const [low, high] = [Math.min(0, ...ends), Math.max(0, ...ends)];
  const at = (value: number) => `${6 + (88 * (value - low)) / (high - low || 1)}%`;
  return (
    <>
      {trials.map(({ kind, ...trial }) => (
        <div key={kind} class={`trial ${Math.abs(trial.difference) > trial.margin ? "clear" : ""}`}>
          <span>
            {say(`trial.${kind}`)} <small>{say("pairs", { count: trial.pairs })}</small>
          </span>
          <svg aria-hidden="true">
            <line class="zero" x1={at(0)} x2={at(0)} y1="0" y2="100%" />
            <line
              x1={at(trial.difference - trial.margin)}
              x2={at(trial.difference + trial.margin)}
              y1="50%"
              y2="50%"
            />
            <circle cx={at(trial.difference)} cy="50%" r="5" />
          </svg>
          <b>{measured(trial)}</b>
        </div>
      ))}
      {trials.length > 0 && <small>{say("trialsMean")}</small>}
    </>
  );
}

/** Firing on half of a minute's frames is acting all the time. */
function rateInWords(perMinute: number): string {
  const count = Math.max(1, Math.round(perMinute));
  return count >= 1800 ? say("firesAlways") : say("fires", { count });
}

export function Findings({ evidence, onWatch, isEarlier }: EvidenceProps & { isEarlier: boolean }) {
  const { proof, outcome, fired_per_minute } = evidence;
  return (
    <div class="proof">
      <div class="row">
        <p>
          <Verdict outcome={outcome} isEarlier={isEarlier} />
          {!proof && fired_per_minute > 0 && <small>{rateInWords(fired_per_minute)}</small>}
        </p>
        <WatchButton evidence={evidence} onWatch={onWatch} />
      </div>
      {proof ? (
        <>
          <FamilyChips proof={proof} />
          <ProofParts proof={proof} />
          <small>{say("proof.means")}</small>
        </>
      ) : (
        <Trials evidence={evidence} />
      )}
    </div>
  );
}
