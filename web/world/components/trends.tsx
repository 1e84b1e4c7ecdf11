// Small charts of the latest turns.

import type { Trend } from "../engine/types.ts";
import { formatNumber, say } from "../words.ts";

const [WIDTH, HEIGHT] = [120, 30];
const WORSE_WHEN_HIGH = ["agitacao", "precos"];

function Sparkline({ trend: { stat, label, values } }: { trend: Trend }) {
  const [first = 0, now = 0] = [values[0], values.at(-1)];
  const [least, most] = [Math.min(...values), Math.max(...values)];
  // The vertical range has a minimum, so that a small change does not look like a large one.
  const span = Math.max(most - least, stat === "populacao" ? most / 20 : 10, 1);
  const y = (value: number) => HEIGHT / 2 - ((value - (least + most) / 2) / span) * (HEIGHT - 6);
  const line = values.length > 1 ? values : [now, now];
  const points = line
    .map((value, turn) => `${(turn / (line.length - 1)) * WIDTH},${y(value).toFixed(1)}`)
    .join(" ");
  const change = now - first;
  const mood =
    change === 0 ? "" : change > 0 === WORSE_WHEN_HIGH.includes(stat) ? "worse" : "better";
  return (
    <div class={`trend ${mood}`}>
      <span>{label}</span>
      <b>
        {formatNumber(now)}
        {stat === "precos" && "%"}
        {change !== 0 && (
          <small>{`${change > 0 ? "▲" : "▼"}${formatNumber(Math.abs(change))}`}</small>
        )}
      </b>
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={say("trend", { label, first, now, turns: values.length - 1 })}
      >
        <polygon points={`0,${HEIGHT} ${points} ${WIDTH},${HEIGHT}`} />
        <polyline points={points} />
      </svg>
    </div>
  );
}

export function Trends({ trends }: { trends: Trend[] }) {
  return (
    <div class="trends">
      {trends.map((trend) => (
        <Sparkline key={trend.stat} trend={trend} />
      ))}
    </div>
  );
}
