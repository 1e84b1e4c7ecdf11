// How a model came to a version: its iterations and repairs, what was learnt, and the tokens spent.

import type { Version } from "../../generated/types/evolve/Version.ts";
import type { TokenUse } from "../../generated/types/studio/TokenUse.ts";
import { figure, say } from "../words.ts";
import type { LineageContext } from "./context.ts";

function Lines({ lines }: { lines: string[] }) {
  return (
    <ul class="lines" lang="en">
      {[...new Set(lines)].map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}

function Tokens({ spent, number }: { spent: TokenUse[]; number: number }) {
  const own = spent.filter((it) => it.version === number);
  const agents = [...new Set(own.map((it) => it.agent))];
  const rows = [
    ...agents.map((agent) => [agent, own.filter((it) => it.agent === agent)] as const),
    [say("version", { number }), own] as const,
    [say("wholeLineage"), spent] as const,
  ];
  return (
    <section class="card tokens">
      <h2>{say("tokens")}</h2>
      <table>
        <thead>
          <tr>
            <th scope="col">{say("agent")}</th>
            <th scope="col">{say("read")}</th>
            <th scope="col">{say("written")}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(([label, exchanges]) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              {(["input", "output"] as const).map((side) => (
                <td key={side}>{figure(exchanges.reduce((sum, it) => sum + it.usage[side], 0))}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {spent.some((it) => it.usage.estimated) && <small>{say("estimated")}</small>}
    </section>
  );
}

export function ModelRecord({
  context,
  version: { authorship, number },
}: {
  context: LineageContext;
  version: Version;
}) {
  if (!authorship) return null;
  const { standing, model, changed, opinion } = authorship;
  const iterations = authorship.iterations.map((it, index) => ({ ...it, turn: index + 1 }));
  return (
    <div class="panels">
      <section class="card">
        <h2>{say("howMade")}</h2>
        <p>
          {say(`standing.${standing}`, { model })}{" "}
          {changed.length > 0 && say("reallyChanged", { names: changed.join(", ") })}
        </p>
        {iterations.map(({ turn, reward, repairs, faults }) => (
          <div key={turn}>
            <p>
              <b>{say("iteration", { number: turn })}</b> ·{" "}
              {reward === null ? say("nonePassed") : say("rewardOf", { reward: figure(reward, 3) })}{" "}
              · {say("repairs", { count: repairs })}
            </p>
            <Lines lines={faults} />
          </div>
        ))}
        {opinion && (
          <p>
            <b>{say("signal.llm_creativity")}:</b> {opinion}
          </p>
        )}
        {(["worked", "failed"] as const).map(
          (kind) =>
            authorship[kind].length > 0 && (
              <div key={kind}>
                <h3>{say(`remembered.${kind}`)}</h3>
                <Lines lines={authorship[kind]} />
              </div>
            ),
        )}
      </section>
      <Tokens spent={context.overview.spent} number={number} />
    </div>
  );
}
