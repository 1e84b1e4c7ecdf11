// A version's reward as a chart of its parts and gates, and whether skill pays in it.

import type { Version } from "../../generated/types/evolve/Version.ts";
import { figure, say, signed } from "../words.ts";
import type { VersionDetails } from "./context.ts";
import { isByEarlierJudge } from "./proof-parts.ts";

const percent = (share: number) => `${100 * Math.min(1, Math.max(0, share))}%`;

export function Reward({ details: { version, parent, report } }: { details: VersionDetails }) {
  const heaviest = Math.max(...report.parts.map((it) => Math.abs(it.weight)));
  const isBase = !parent && !version.authorship;
  const parts = report.parts.filter((it) => !isBase || it.value !== null);
  return (
    <section class="card reward">
      <h2>
        {say("reward")} <span>{figure(version.reward, 3)}</span>
      </h2>
      {isBase && <small>{say("firstReward")}</small>}
      {!isBase && isByEarlierJudge(version) && <small>{say("earlierReward")}</small>}
      <table>
        <tbody>
          {parts.map(({ signal, weight, value }) => (
            <tr key={signal} class={value === null ? "unmeasured" : weight < 0 ? "penalty" : ""}>
              <th scope="row" title={say(`signal.${signal}.means`)}>
                {say(`signal.${signal}`)}
              </th>
              {value === null ? (
                <td colSpan={2}>{say("unmeasured")}</td>
              ) : (
                <>
                  <td title={`${figure(value, 2)} × ${signed(weight, 2)}`}>
                    <div
                      class="bar"
                      style={{
                        width: percent(Math.abs(weight) / heaviest),
                        "--share": percent(value),
                      }}
                    />
                  </td>
                  <td>{value === 0 ? "0" : signed(weight * value, 3)}</td>
                </>
              )}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="gates">
        {(["runtime", "playability"] as const).map((gate) => (
          <span key={gate} class={`chip ${version.gates[gate] < 1 ? "bad" : ""}`}>
            {say(`gate.${gate}`)} ×{figure(version.gates[gate], version.gates[gate] < 1 ? 2 : 0)}
          </span>
        ))}
      </p>
    </section>
  );
}

export function Skill({ version: { play } }: { version: Version }) {
  if (!play) return null;
  const most = Math.max(play.planner, play.baseline, 1);
  return (
    <section class="card reward">
      <h2>{say("skillPays")}</h2>
      <table>
        <tbody>
          {(["planner", "baseline"] as const).map((bot) => (
            <tr key={bot}>
              <th scope="row">{say(`bot.${bot}`)}</th>
              <td>
                <div class="bar" style={{ "--share": percent(play[bot] / most) }} />
              </td>
              <td>{figure(play[bot], 1)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {play.battles && (
        <p>{say("noviceWins", { won: play.battles.won, played: play.battles.played })}</p>
      )}
      <small>{say("skillRatio", { ratio: figure(play.skill_ratio, 1) })}</small>
    </section>
  );
}
