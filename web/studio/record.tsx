// What a version changed, what the bots found, and how it scored.

import type { Comparison } from "../generated/types/evolve/Comparison.ts";
import type { Outcome } from "../generated/types/evolve/Outcome.ts";
import type { Plan } from "../generated/types/evolve/Plan.ts";
import type { Signals } from "../generated/types/evolve/Signals.ts";
import type { Version } from "../generated/types/evolve/Version.ts";

const OUTCOMES: Record<Outcome, string> = {
  never_fires: "never fires",
  no_effect: "has no clear effect",
  changes_results: "changes results, with no clear decision",
  gives_decision: "gives the player a decision",
};

const SIGNALS: [keyof Signals, string][] = [
  ["realization", "Plan realised"],
  ["structural_change", "Structural change"],
  ["novelty", "Novelty"],
  ["runtime", "Runs in a browser"],
  ["llm_creativity", "A model's opinion"],
  ["cosmetic", "Cosmetic (penalty)"],
  ["regression", "Regression (penalty)"],
];

export function Changes({ version, parent }: { version: Version; parent?: Version }) {
  const { mechanics, authorship } = version;
  // A fallback's plan was never carried out.
  const kept = { preserve: mechanics.map((it) => it.name), add: [], remove: [], recombine: [] };
  const plan: Plan = authorship?.standing === "fallback" ? kept : version.plan;
  const removed = parent?.mechanics.filter((it) => plan.remove.includes(it.name)) ?? [];
  const rows = [...mechanics.toReversed(), ...removed].map((mechanic) => {
    const clauses = [
      ["Removed", removed.includes(mechanic)],
      ["Added", plan.add.includes(mechanic.name)],
      ["Recombined", plan.recombine.includes(mechanic.name)],
      ["Preserved", plan.preserve.includes(mechanic.name)],
    ] as const;
    return { ...mechanic, fate: clauses.find(([, holds]) => holds)?.[0] ?? "Base" };
  });
  return (
    <section class="card">
      <h2>Plan and mechanics</h2>
      {authorship?.concept && <p>{authorship.concept}</p>}
      <ul class="mechanics">
        {(parent ? rows : rows.toReversed()).map(({ name, title, hint, fate }) => (
          <li key={fate + name}>
            <span class={`fate ${fate.toLowerCase()}`}>{fate}</span>
            <span>
              <b>{title}.</b> {hint}
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Compared({ label, comparison }: { label: string; comparison: Comparison | null }) {
  if (!comparison) return null;
  const { difference, margin, pairs } = comparison;
  return (
    <li>
      {label}: <b>{`${difference < 0 ? "" : "+"}${difference.toFixed(1)}`}</b> ± {margin.toFixed(1)}{" "}
      points in 10 s, over {pairs} paired runs.
    </li>
  );
}

export function Proof({ version: { evidence, mechanics, play, notes } }: { version: Version }) {
  return (
    <section class="card">
      <h2>{play ? "What the bots found" : "What was measured"}</h2>
      {evidence.map((it) => (
        <div key={it.mechanic}>
          <p>
            <b>
              {mechanics.find(({ name }) => name === it.mechanic)?.title} {OUTCOMES[it.outcome]}.
            </b>{" "}
            Its rules fire {it.fired_per_minute.toFixed(0)} times a minute.
          </p>
          <ul>
            <Compared label="Switched on, against off" comparison={it.on_against_off} />
            <Compared label="Knowing of it, against not" comparison={it.aware_against_blind} />
          </ul>
        </div>
      ))}
      {play && (
        <p>
          A planning bot with human reactions makes <b>{play.planner.toFixed(1)}</b>, and the best
          careless one <b>{play.baseline.toFixed(1)}</b>. None of this measures fun: play it and
          see.
        </p>
      )}
      {notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
    </section>
  );
}

export function Reward({ version: { signals, gates, reward } }: { version: Version }) {
  return (
    <section class="card">
      <h2>Reward {reward.toFixed(3)}</h2>
      <table>
        <tbody>
          {SIGNALS.map(([key, label]) => (
            <tr key={key}>
              <th scope="row">{label}</th>
              <td>
                {signals[key] === null ? (
                  <small>Not measured</small>
                ) : (
                  <div class="bar" style={{ "--share": `${100 * signals[key]}%` }} />
                )}
              </td>
              <td>{signals[key]?.toFixed(2)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p>
        Multipliers: runtime ×{gates.runtime}, playability ×{gates.playability}.
      </p>
    </section>
  );
}
