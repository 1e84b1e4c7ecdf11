// A virtual list of records: only the rows near the visible ones are fetched and drawn.

import { EyeOff, Lock } from "lucide";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../../ui/icon.tsx";
import { useWorld } from "../components/hooks.ts";
import { TurnMark } from "../days/today.tsx";
import { ask } from "../engine/client.ts";
import type { Listing, Query, Row } from "../engine/types.ts";
import { KINDS } from "./kinds.ts";
import { RevealButton } from "./reveal.tsx";

const ROW_REM = 5.25;
/**
 * Rows are fetched in blocks of this many, with a spare block before and after the visible ones.
 */
const ROWS_PER_BLOCK = 15;

const MARKUP = /^(#+|>|[-*]) |\*+|\[\[([^\]|\n]*\|)?|\]\]/gm;

export function RowText({ row }: { row: Row }) {
  return (
    <span class={row.over ? "row-text over" : "row-text"}>
      <b>
        <span>{row.title}</span>
        {row.locked && <Icon of={Lock} />}
        {row.hidden && <Icon of={EyeOff} />}
      </b>
      <small>{row.tags.join(" · ")}</small>
      <span>{row.snippet.replace(MARKUP, "")}</span>
    </span>
  );
}

interface RowsProps {
  label: string;
  query: Partial<Query>;
  /** Marks each turn where it begins. */
  isTimeline: boolean;
  /** The list's scroll position. The parent keeps it, so that it outlives this component. */
  memory: { top: number };
  addressOf(row: Row): string;
  isCurrent(row: Row): boolean;
  onListing(listing: Listing): void;
}

export function Rows({
  label,
  query,
  isTimeline,
  memory,
  addressOf,
  isCurrent,
  onListing,
}: RowsProps) {
  const frame = useRef<HTMLDivElement>(null);
  const height = ROW_REM * Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const first = (top: number) =>
    Math.max(0, Math.floor(top / height / ROWS_PER_BLOCK) - 1) * ROWS_PER_BLOCK;
  const [skip, setSkip] = useState(first(memory.top));
  const take = 3 * ROWS_PER_BLOCK + Math.ceil(screen.height / height);
  const asked = JSON.stringify(query);
  const listing = useWorld(() => ask("search", { ...query, skip, take }), [asked, skip]);

  useLayoutEffect(() => {
    if (listing) onListing(listing);
  }, [listing]);
  // On a phone the list is hidden while a record is open, and forgets where it was.
  useLayoutEffect(() => {
    if (listing && frame.current && Math.abs(frame.current.scrollTop - memory.top) > 1)
      frame.current.scrollTop = memory.top;
  });

  return (
    <div
      ref={frame}
      class="rows"
      onScroll={({ currentTarget }) => {
        if (currentTarget.clientHeight === 0) return;
        memory.top = currentTarget.scrollTop;
        setSkip(first(memory.top));
      }}
    >
      <ul
        aria-label={label}
        class={isTimeline ? "timeline" : ""}
        style={{ height: `${(listing?.total ?? 0) * height}px` }}
      >
        {listing?.rows.map((row, index, rows) => (
          <li
            key={`${row.list}/${row.id}`}
            aria-setsize={listing.total}
            aria-posinset={listing.skip + index + 1}
            style={{ top: `${(listing.skip + index) * height}px`, height: `${height}px` }}
          >
            {isTimeline && (
              <span class="when">
                {row.turn !== rows[index - 1]?.turn && <TurnMark turn={row.turn ?? 0} />}
                <Icon of={KINDS[row.list].icon} />
              </span>
            )}
            <a href={addressOf(row)} aria-current={isCurrent(row) ? "true" : undefined}>
              <RowText row={row} />
            </a>
            {row.unknown && !row.hidden && (
              <RevealButton record={{ list: row.list, id: row.id }} title={row.title} />
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}
