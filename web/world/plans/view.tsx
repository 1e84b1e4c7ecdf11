// A plan for any screen: reading it, changing it, and its map, whose rooms can be tapped.

import { useComputed } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useWorld } from "../components/hooks.ts";
import { useViewport, ZoomButtons } from "../components/viewport.tsx";
import { ask, Refusal } from "../engine/client.ts";
import type { RecordId } from "../engine/types.ts";
import { sizeOf } from "../map/drawing.ts";
import { editFrom, forPlayers } from "../session.ts";
import { say } from "../words.ts";
import type { PlanChange, PlanOptions, PlanSheet } from "./types.ts";
import "./plans.css";

export { PlanKey } from "./key.tsx";

/**
 * The record's plan, read again at each change. It is null if the record has none, and in Player
 * view it is always the players' copy.
 */
export function usePlan(record: RecordId, options: Partial<PlanOptions> = {}) {
  const own = forPlayers.value ? { ...options, for_players: true, all_rooms: false } : options;
  const read = () =>
    ask("plan", record, own).catch((error) => {
      if (error instanceof Refusal) return null;
      throw error;
    });
  return useWorld(read, [record.list, record.id, JSON.stringify(own)]);
}

export function changePlan(record: RecordId, change: PlanChange) {
  return editFrom(async () => ({ edit: await ask("planEdit", record, change) }));
}

interface PlanMapProps {
  sheet: PlanSheet;
  /** The number of the room to pick out. */
  chosen?: number;
  onRoom?(number: number): unknown;
}

/** Fills a flex container. Rooms that players have seen are tinted on the game master's copy. */
export function PlanMap({ sheet: { svg }, chosen, onRoom }: PlanMapProps) {
  const [width, height] = sizeOf(svg);
  const viewport = useViewport([width, height]);
  const paper = useRef<HTMLDivElement>(null);
  const style = useComputed(() => {
    const { x, y, k } = viewport.view.value;
    return `transform:translate(${x}px,${y}px) scale(${k})`;
  });

  useLayoutEffect(() => {
    const drawing = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    paper.current?.replaceChildren(drawing);
  }, [svg]);
  useLayoutEffect(() => {
    for (const room of paper.current?.querySelectorAll("[data-room]") ?? [])
      room.classList.toggle("chosen", room.getAttribute("data-room") === String(chosen));
  }, [svg, chosen]);

  function click({ target }: MouseEvent) {
    const number = (target as Element).getAttribute("data-room");
    if (number) onRoom?.(Number(number));
  }

  return (
    <div class="stage plan-map">
      <div
        ref={viewport.frame}
        class="frame"
        role="application"
        aria-label={say("planKeys")}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys pan it
        tabIndex={0}
        onKeyDown={viewport.press}
        onClick={click}
      >
        <div ref={paper} class="paper" style={style} />
      </div>
      <ZoomButtons viewport={viewport} />
    </div>
  );
}
