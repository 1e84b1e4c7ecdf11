// The lineage as a tree: generations run to the right, and each further branch takes a new row.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { TreeNode } from "../../generated/types/studio/TreeNode.ts";
import { Thumb } from "../parts/thumb.tsx";
import { address, route } from "../route.ts";
import { figure, say } from "../words.ts";
import { type LineageContext, nameOf } from "./context.ts";

/** A version's card, and the distance from one to the next, in pixels. */
const CARD = { width: 204, height: 84 };
const STEP = { x: 228, y: 94 };

/** Only the cards within so many pixels of the view's corner exist, so a large tree opens quickly. */
const REACH = { x: 3000, y: 900 };

type Spot = { x: number; y: number };

/** `parents` holds each version's parent by number. A first child stays in its parent's row. */
function layOut(parents: (number | null)[]): Spot[] {
  const children = parents.map((): number[] => []);
  for (const [index, parent] of parents.entries()) if (parent) children[parent - 1]?.push(index);
  const spots: Spot[] = [];
  const waiting = parents.length ? [{ index: 0, depth: 0 }] : [];
  let row = 0;
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [own, depth] = [children[next.index] ?? [], next.depth + 1];
    spots[next.index] = { x: next.depth * STEP.x, y: row * STEP.y };
    waiting.push(...own.toReversed().map((index) => ({ index, depth })));
    if (own.length === 0) row += 1;
  }
  return spots;
}

function edgePath(from: Spot, to: Spot): string {
  const [x, y, bend] = [from.x + CARD.width, CARD.height / 2, (STEP.x - CARD.width) / 2];
  const turn = `q${bend} 0 ${bend} ${bend}V${to.y + y - bend}q0 ${bend} ${bend} ${bend}`;
  return `M${x} ${from.y + y}${from.y === to.y ? `H${to.x}` : turn}`;
}

function place({ x, y }: Spot) {
  return { left: `${x}px`, top: `${y}px`, width: `${CARD.width}px`, height: `${CARD.height}px` };
}

function VersionCard({
  context: { id, reader },
  node,
}: {
  context: LineageContext;
  node: TreeNode;
}) {
  const { number, parent, reward } = node;
  const isEarlier = node.earlier_judge && node.outcome === "gives_decision";
  const outcome = isEarlier ? "earlier_decision" : node.outcome;
  return (
    <>
      <Thumb name={`${id}/${number}`} subject={() => reader.version(id, number)} />
      <small>
        {say("version", { number })}
        {parent && <span class="unseen">, {say("childOf", { number: parent })}</span>}
      </small>
      <b>{nameOf(node)}</b>
      {parent && (
        <small class={`outcome ${outcome}`} title={outcome ? say(`outcome.${outcome}`) : undefined}>
          {say("rewardOf", { reward: figure(reward, 2) })}
        </small>
      )}
    </>
  );
}

export function Tree({ context, chosen }: { context: LineageContext; chosen: number }) {
  const { nodes, growing_from, heading } = context.overview;
  const isGrowing = heading.state === "unfinished" || heading.state === "choosing";
  const parents = nodes.map((it) => it.parent).concat(isGrowing ? [growing_from || null] : []);
  const spots = useMemo(() => layOut(parents), [nodes, isGrowing, growing_from]);
  const [width, height] = [
    spots.reduce((most, it) => Math.max(most, it.x), 0) + CARD.width,
    spots.reduce((most, it) => Math.max(most, it.y), 0) + CARD.height,
  ];
  const edges = parents.map((parent, index) => {
    const [from, to] = [spots[(parent ?? 0) - 1], spots[index]];
    return from && to ? edgePath(from, to) : "";
  });
  const [bud, next] = [isGrowing ? spots.at(-1) : undefined, nodes.length + 1];

  const view = useRef<HTMLElement>(null);
  const centre = (spot: Spot | undefined) =>
    spot &&
    view.current?.scrollTo({
      left: spot.x - (view.current.clientWidth - CARD.width) / 2,
      top: spot.y - (view.current.clientHeight - CARD.height) / 2,
    });
  useLayoutEffect(() => void centre(spots[chosen - 1]), [chosen]);
  useLayoutEffect(() => void centre(bud), [bud?.x, bud?.y]);

  const [corner, setCorner] = useState<Spot>({ x: 0, y: 0 });
  const isNear = (spot: Spot) =>
    Math.abs(spot.x - corner.x) < REACH.x && Math.abs(spot.y - corner.y) < REACH.y;
  return (
    <nav
      class="tree"
      aria-label={say("versionsWanted")}
      ref={view}
      onScroll={({ currentTarget: it }) => setCorner({ x: it.scrollLeft, y: it.scrollTop })}
    >
      <div style={{ width: `${width}px`, height: `${height}px` }}>
        <svg width={width} height={height} aria-hidden="true">
          <path d={edges.slice(0, nodes.length).join("")} />
          {bud && <path class="budding" d={edges.at(-1)} />}
        </svg>
        {nodes.map((node, index) => {
          const [spot, isChosen] = [spots[index], node.number === chosen];
          if (!spot || !(isChosen || isNear(spot))) return null;
          return (
            <a
              key={node.number}
              href={address(context.id, node.number, route.value.tab)}
              aria-current={isChosen}
              style={place(spot)}
            >
              <VersionCard context={context} node={node} />
            </a>
          );
        })}
        {bud && heading.state === "choosing" && (
          <a
            class="bud"
            href={address(context.id, next)}
            aria-current={chosen === next}
            style={place(bud)}
          >
            <small>{say("version", { number: next })}</small>
            <b>{say("state.choosing")}</b>
          </a>
        )}
        {bud && heading.state !== "choosing" && (
          <p class={`bud ${context.run ? "working" : ""}`} style={place(bud)}>
            {say("version", { number: next })}
          </p>
        )}
      </div>
    </nav>
  );
}
