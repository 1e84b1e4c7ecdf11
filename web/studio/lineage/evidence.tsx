// What the bots found of one mechanic.

import { Bot } from "lucide";
import type { Comparison } from "../../generated/types/evolve/Comparison.ts";
import type { Evidence } from "../../generated/types/evolve/Evidence.ts";
import type { Outcome } from "../../generated/types/evolve/Outcome.ts";
import { Button } from "../../ui/icon.tsx";
import type { Watch } from "../parts/frame.tsx";
import { figure, say, signed } from "../words.ts";

interface ProofProps {
  evidence: Evidence;
  onWatch(watch: Watch): void;
}

export function Verdict({ outcome }: { outcome: Outcome }) {
  return <b class={`outcome ${outcome}`}>{say(`outcome.${outcome}`)}</b>;
}

export function WatchButton({ evidence: { replay, mechanic }, onWatch }: ProofProps) {
  return replay ? (
    <Button icon={Bot} label={say("watchBot")} onClick={() => onWatch({ mechanic })} />
  ) : null;
}

export function measured({ difference, margin }: Comparison): string {
  return `${signed(difference, 1)} ± ${figure(margin, 1)}`;
}

export function Proof({ evidence, onWatch }: ProofProps) {
  const trials = (["on_against_off", "aware_against_blind"] as const).flatMap((kind) => {
    const comparison = evidence[kind];
    return comparison ? [{ kind, ...comparison }] : [];
  });
  // Both intervals are drawn on one scale, which always shows zero.
  const ends = trials.flatMap((it) => [it.difference - it.margin, it.difference + it.margin]);
  const [low, high] = [Math.min(0, ...ends), Math.max(0, ...ends)];
  const at = (value: number) => `${6 + (88 * (value - low)) / (high - low || 1)}%`;
  return (
    <div class="proof">
      <div class="row">
        <p>
          <Verdict outcome={evidence.outcome} />
          <small>{say("fires", { count: Math.round(evidence.fired_per_minute) })}</small>
        </p>
        <WatchButton evidence={evidence} onWatch={onWatch} />
      </div>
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
    </div>
  );
}
