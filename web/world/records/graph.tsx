// Draws characters and their relations as a graph.

import { useComputed } from "@preact/signals";
import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { useAsync } from "../components/hooks.ts";
import { type Point, useViewport, ZoomButtons } from "../components/viewport.tsx";
import { ask } from "../engine/client.ts";
import type { RelationGraph } from "../engine/types.ts";
import { worldAddress } from "../session.ts";
import { say, words } from "../words.ts";

const MARGIN: Point = [70, 40];
const TICKS = 220;

interface Layout {
  size: Point;
  at: Map<string, Point>;
}

function arrange({ people, ties }: RelationGraph, focus: string | undefined): Layout {
  // People who are adjacent in the list share a city, so a ring starts with few crossed lines.
  const nodes = people.map(({ id }, index) => {
    const [angle, radius] = [(2 * Math.PI * index) / people.length, 60 + 9 * people.length];
    const pinned = id === focus ? { fx: 0, fy: 0 } : {};
    return { id, x: radius * Math.cos(angle), y: radius * Math.sin(angle), ...pinned };
  });
  const links = ties.map(({ a, b }) => ({ source: a, target: b }));
  const pull = forceLink<(typeof nodes)[0], (typeof links)[0]>(links).id(({ id }) => id);
  forceSimulation(nodes)
    .force("ties", pull.distance(focus ? 105 : 62).strength(0.7))
    .force("apart", forceManyBody().strength(-300))
    .force("room", forceCollide(38))
    .force("x", forceX().strength(focus ? 0.03 : 0.1))
    .force("y", forceY().strength(0.06))
    .stop()
    .tick(TICKS);
  // Names are wider than they are tall.
  const points = nodes.map(({ x, y }): Point => [x * 1.35, y * 0.85]);
  const edge = (axis: 0 | 1, pick: typeof Math.min) => pick(...points.map((point) => point[axis]));
  const [left, top] = [edge(0, Math.min) - MARGIN[0], edge(1, Math.min) - MARGIN[1]];
  return {
    size: [edge(0, Math.max) + MARGIN[0] - left, edge(1, Math.max) + MARGIN[1] - top],
    at: new Map(points.map(([x, y], index) => [nodes[index]?.id ?? "", [x - left, y - top]])),
  };
}

function Zoomable({ size, children }: { size: Point; children: ComponentChildren }) {
  const viewport = useViewport(size, 0.62);
  const transform = useComputed(() => viewport.view.value.toString());
  return (
    <div class="stage">
      <div ref={viewport.frame} class="frame">
        {/* biome-ignore lint/a11y/noSvgWithoutTitle: the figure names it */}
        <svg>
          <g transform={transform}>{children}</g>
        </svg>
      </div>
      <ZoomButtons viewport={viewport} />
    </div>
  );
}

/** With a `focus`, the graph is small and does not pan or zoom. */
export function Graph({ web, focus }: { web: RelationGraph; focus?: string }) {
  const shape = web.ties.map(({ a, b }) => `${a} ${b}`).join();
  const { size, at } = useMemo(() => arrange(web, focus), [shape, focus]);
  const kinds =
    useAsync(() => ask("vocabulary", words.value.code), [words.value])?.["relacoes.tipo"] ?? [];
  const look = (kind: string) => `tie tie-${kinds.findIndex(({ value }) => value === kind)}`;
  const drawing = (
    <>
      {web.ties.map(({ id, a, b, kind, intensity, description }) => {
        const path = `M${at.get(a)}L${at.get(b)}`;
        return (
          <a
            key={id}
            href={worldAddress("relacoes", id)}
            tabIndex={-1}
            aria-label={description || kind}
          >
            <title>{description}</title>
            <path d={path} class="reach" />
            <path d={path} class={look(kind)} stroke-width={0.6 + intensity * 0.8} />
          </a>
        );
      })}
      {web.people.map(({ id, name, realm, dead }) => (
        <a
          key={id}
          href={worldAddress("npcs", id)}
          class={dead ? "person dead" : "person"}
          style={{ "--realm": realm }}
        >
          <g transform={`translate(${at.get(id)})`}>
            <circle r={id === focus ? 13 : 8} />
            <text y={id === focus ? 29 : 23}>{name || "?"}</text>
          </g>
        </a>
      ))}
    </>
  );
  return (
    <figure class="graph" aria-label={say("graph")}>
      {focus ? (
        // biome-ignore lint/a11y/noSvgWithoutTitle: the figure names it
        <svg viewBox={`0 0 ${size.join(" ")}`} style={{ maxWidth: `${size[0]}px` }}>
          {drawing}
        </svg>
      ) : (
        <Zoomable size={size}>{drawing}</Zoomable>
      )}
      <figcaption>
        {kinds
          .filter(({ value }) => web.ties.some(({ kind }) => kind === value))
          .map(({ value, label }) => (
            <span key={value}>
              <svg viewBox="0 0 26 6" aria-hidden="true">
                <path d="M2 3H24" class={look(value)} stroke-width="3" />
              </svg>
              {label}
            </span>
          ))}
        {web.total > web.ties.length && (
          <p>{say("graphPart", { shown: web.ties.length, total: web.total })}</p>
        )}
      </figcaption>
    </figure>
  );
}
