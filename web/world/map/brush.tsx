// The brushes: choosing one, and making a stroke with a pointer or with the keys.

import { type Signal, signal, useSignal } from "@preact/signals";
import { Flag, Mountain, Sprout, Sun, Trees, Waves } from "lucide";
import { useEffect, useRef } from "preact/hooks";
import { Button } from "../../ui/icon.tsx";
import type { Point, Viewport } from "../components/viewport.tsx";
import { ask } from "../engine/client.ts";
import type { Chart } from "../engine/types.ts";
import { attempt } from "../notices.ts";
import { announceEdit, edit } from "../session.ts";
import { say, words } from "../words.ts";
import { type Cursor, sharesOf } from "./cursor.ts";
import { toImage } from "./drawing.ts";
import { countStroke, holdPainting, layPatch } from "./patches.ts";
import type { Brush, Remark } from "./types.ts";

const BRUSHES = {
  raise: { icon: Mountain, colour: "#a9803f" },
  sink: { icon: Waves, colour: "#2f7f9c" },
  forest: { icon: Trees, colour: "#3f7a2f" },
  desert: { icon: Sun, colour: "#e8a62c" },
  grassland: { icon: Sprout, colour: "#9bb340" },
  border: { icon: Flag, colour: "#b23b28" },
};
type Kind = keyof typeof BRUSHES;
/** The largest radius on offer, in cells. */
const MAX_RADIUS = 12;
const MAX_NAMED = 3;

const kind = signal<Kind>("raise");
const radius = signal(3);
const wantedKingdom = signal("");

function kingdomsOf({ pins }: Chart) {
  const all = pins.filter(({ list, at }) => list === "reinos" && at);
  const unique = [...new Map(all.map((pin) => [pin.id, pin])).values()];
  return [unique, unique.find(({ id }) => id === wantedKingdom.value) ?? unique[0]] as const;
}

export function BrushBar({ chart }: { chart: Chart }) {
  const [kingdoms, chosen] = kingdomsOf(chart);
  return (
    <div class="tools brushes">
      {(Object.keys(BRUSHES) as Kind[]).map((each) => (
        <Button
          key={each}
          icon={BRUSHES[each].icon}
          label={say(`brush_${each}`)}
          shy={each !== kind.value}
          pressed={each === kind.value}
          disabled={each === "border" && kingdoms.length < 2}
          onClick={() => {
            kind.value = each;
          }}
        />
      ))}
      <label>
        {say("brushSize")}
        <input
          type="range"
          min={1}
          max={MAX_RADIUS}
          value={radius}
          onInput={({ currentTarget }) => {
            radius.value = currentTarget.valueAsNumber;
          }}
        />
      </label>
      {kind.value === "border" && (
        <select
          aria-label={say("brushKingdom")}
          value={chosen?.id}
          onInput={({ currentTarget }) => {
            wantedKingdom.value = currentTarget.value;
          }}
        >
          {kingdoms.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      )}
      <p class="hint">{say(`brush_${kind.value}_hint`)}</p>
    </div>
  );
}

function told(remarks: Remark[]): string {
  const sentence = (kind: Remark["kind"]) => {
    const names = remarks.filter((it) => it.kind === kind).map(({ name }) => name);
    const more = names.splice(MAX_NAMED).length;
    if (more > 0) names.push(say("remarkMore", { count: more }));
    return say(`remark_${kind}`, { names: new Intl.ListFormat(words.value.code).format(names) });
  };
  return [...new Set(remarks.map(({ kind }) => kind))].map(sentence).join(" ") || say("painted");
}

/** Makes a stroke along `line`, and lays its ground over the map. */
async function paint(chart: Chart, line: Point[], hidden: string[]) {
  const brush: Brush =
    kind.value === "border" ? { border: kingdomsOf(chart)[1]?.id ?? "" } : kind.value;
  const stroke = { brush, radius: radius.value, points: line.map((it) => sharesOf(chart, it)) };
  const { remarks } = await edit({ op: "map", change: { stroke } });
  const number = countStroke();
  announceEdit(told(remarks));
  const { svg = "", corner } = (await ask("patch", stroke)) ?? {};
  if (corner) layPatch({ stroke: number, corner, image: await toImage(svg, hidden) });
}

export interface Brushwork {
  /** The lines of the stroke in hand and of any that the map does not show yet. */
  lines: Signal<Point[][]>;
  press(event: PointerEvent): void;
  key(event: KeyboardEvent): void;
}

export function useBrush(
  chart: Chart,
  viewport: Viewport,
  cursor: Cursor,
  { hidden, isInHand }: { hidden: string[]; isInHand: boolean },
): Brushwork {
  const lines = useSignal<Point[][]>([]);
  const current = useRef<{ line: Point[]; release(): void }>(undefined);

  function begin(point: Point) {
    current.current = { line: [point], release: holdPainting() };
    lines.value = [...lines.value, current.current.line];
  }

  function extend(point: Point) {
    const line = current.current?.line;
    const [x, y] = line?.at(-1) ?? point;
    if (Math.hypot(point[0] - x, point[1] - y) < chart.cell / 2) return;
    line?.push(point);
    lines.value = [...lines.value];
  }

  async function end(isKept: boolean) {
    const { line, release } = current.current ?? {};
    current.current = undefined;
    if (line && isKept) await attempt(() => paint(chart, line, hidden));
    lines.value = lines.peek().filter((other) => other !== line);
    release?.();
  }

  useEffect(() => () => void end(false), [isInHand]);

  function press(start: PointerEvent) {
    // A second finger turns the stroke into a pinch.
    if (current.current) return void end(false);
    if (!start.isPrimary || start.button || start.shiftKey) return;
    begin(viewport.under(start));
    const ended = new AbortController();
    const lift = ({ type }: PointerEvent) => {
      ended.abort();
      end(type === "pointerup");
    };
    addEventListener("pointermove", (event) => extend(viewport.under(event)), ended);
    addEventListener("pointerup", lift, ended);
    addEventListener("pointercancel", lift, ended);
  }

  function key(event: KeyboardEvent) {
    if (cursor.press(event)) return extend(cursor.point());
    if (event.key === "Escape") return void end(false);
    if (event.key !== " " && event.key !== "Enter") return viewport.press(event);
    event.preventDefault();
    if (event.repeat) return;
    const wasDown = current.current;
    cursor.at.value = cursor.point();
    if (!wasDown) begin(cursor.point());
    if (wasDown || event.key === "Enter") end(true);
  }

  return { lines, press, key };
}

interface TraceProps {
  chart: Chart;
  cursor: Cursor;
  /** Without it, only a small ring marks the cursor. */
  brush?: Brushwork;
}

/** The cursor and the strokes in hand. It is a layer of its own, since it changes at every move. */
export function Trace({ chart, cursor, brush }: TraceProps) {
  const reach = brush ? radius.value * chart.cell : chart.cell;
  const at = cursor.at.value;
  return (
    <svg class="trace" aria-hidden="true">
      {brush?.lines.value.map((line, index) => (
        <path
          key={index}
          d={`M${line[0]}L${line.join("L")}`}
          stroke={BRUSHES[kind.value].colour}
          stroke-width={2 * reach}
        />
      ))}
      {at && <circle cx={at[0]} cy={at[1]} r={reach} />}
    </svg>
  );
}
