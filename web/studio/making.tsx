// How a model came to a version: its iterations, its faults, and what the lineage learnt.

import type { Authorship } from "../generated/types/evolve/Authorship.ts";
import type { Standing } from "../generated/types/evolve/Standing.ts";

const STANDINGS: Record<Standing, string> = {
  given: "Your own game, unchanged. Its mechanics were read by",
  written: "Written by",
  fallback: "A fallback: this is its parent again. No attempt passed validation with",
};

function Lines({ lines }: { lines: string[] }) {
  return (
    <ul>
      {[...new Set(lines)].map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}

export function Making({ authorship }: { authorship: Authorship }) {
  const { standing, model, changed, opinion, iterations, worked, failed } = authorship;
  const lessons = [...worked.map((it) => `Worked: ${it}`), ...failed.map((it) => `Failed: ${it}`)];
  return (
    <section class="card">
      <h2>How it was made</h2>
      <p>
        {STANDINGS[standing]} <b>{model}</b>.
        {changed.length > 0 && ` What really changed: ${changed.join(", ")}.`}
      </p>
      {iterations
        .map((it, index) => ({ ...it, number: index + 1 }))
        .map(({ number, reward, repairs, decision, faults }) => (
          <div key={number}>
            <p>
              <b>Iteration {number}:</b>{" "}
              {reward === null ? "no game passed" : `reward ${reward.toFixed(3)}`} after {repairs}{" "}
              {repairs === 1 ? "repair" : "repairs"}, then {decision}.
            </p>
            <Lines lines={faults} />
          </div>
        ))}
      {opinion && <p>The model's opinion: {opinion}</p>}
      {lessons.length > 0 && (
        <div>
          <p>
            <b>Kept in the lineage's memory</b>
          </p>
          <Lines lines={lessons} />
        </div>
      )}
    </section>
  );
}
