// One of the world's lists, with its search and filters, beside the record that is open.

import { type Signal, signal } from "@preact/signals";
import { ArrowLeft, Dices, ListFilter, NotebookPen, Plus, UserPlus } from "lucide";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, Icon } from "../../ui/icon.tsx";
import { useWorld } from "../components/hooks.ts";
import { lazy } from "../components/lazy.tsx";
import { ask } from "../engine/client.ts";
import type { Collection, Listing, Query, Row, Sort } from "../engine/types.ts";
import { attempt } from "../notices.ts";
import { add, invent, LIST_OVERVIEW } from "../records/actions.tsx";
import { Graph } from "../records/graph.tsx";
import { fieldName, isList, KINDS } from "../records/kinds.ts";
import { TurnControls, TurnNews } from "../records/news.tsx";
import { RecordView } from "../records/record.tsx";
import { RevealFound } from "../records/reveal.tsx";
import { Rows } from "../records/rows.tsx";
import { forPlayers, overview, worldAddress, worldId } from "../session.ts";
import { say, sayCount, words } from "../words.ts";

const party = () => import("../party/overview.tsx");
const Party = lazy(async () => (await party()).Overview);

interface ListSearch {
  words: string;
  filters: Record<string, string>;
  sort: Sort;
}

/** Each list's search and scroll, so that going back finds them as they were left. */
const listStates = new Map<string, { search: Signal<ListSearch>; top: number }>();

function stateOfList(list: Collection) {
  const key = `${worldId.value} ${list} ${forPlayers.value}`;
  const sort = list === "eventos" || list === "notas_campanha" ? "turn" : "best";
  const memory = listStates.get(key) ?? {
    search: signal<ListSearch>({ words: "", filters: {}, sort }),
    top: 0,
  };
  listStates.set(key, memory);
  return memory;
}

/** `path` is a record's id, or another list and an id in that list, or `LIST_OVERVIEW`. */
export function ListScreen({ list, path }: { list: Collection; path: string[] }) {
  const memory = stateOfList(list);
  const search = memory.search.value;
  const [listing, setListing] = useState<Listing>();
  const [first, setFirst] = useState<Row>();
  const pane = useRef<HTMLDivElement>(null);
  const isTimeline = list === "eventos";
  const query: Partial<Query> = {
    ...search,
    lists: isTimeline ? [list, "notas_campanha"] : [list],
    without_city: true,
  };
  const overviewTitles: Partial<Record<Collection, string>> = {
    eventos: say("whatChanged"),
    relacoes: say("graph"),
    herois: forPlayers.value ? "" : say("theParty"),
  };
  const overviewTitle = overviewTitles[list];
  const [head, second] = path;
  const chosen =
    second && isList(head)
      ? { list: head, id: second }
      : head && head !== LIST_OVERVIEW
        ? { list, id: head }
        : undefined;
  const shown = chosen ?? (overviewTitle ? undefined : first);

  useLayoutEffect(() => {
    pane.current?.scrollTo(0, 0);
  }, [shown?.id]);

  // The link or dialog that led here is gone, and took the focus with it.
  useEffect(() => {
    if (chosen && document.activeElement === document.body)
      pane.current?.focus({ preventScroll: true });
  }, [chosen?.id]);

  function refine(changes: Partial<ListSearch>) {
    memory.top = 0;
    memory.search.value = { ...memory.search.value, ...changes };
  }

  const isEmpty = overview.value?.counts[list] === 0;
  return (
    <div class={`lists ${chosen ? "on-record" : head === LIST_OVERVIEW ? "on-aside" : "on-list"}`}>
      <header class="heading">
        <h1>{words.value.lists[list]}</h1>
        {!forPlayers.value && isTimeline && <TurnControls />}
        {!forPlayers.value && <AddButtons list={list} filters={search.filters} />}
        {overviewTitle && (
          <nav class="tabs" aria-label={words.value.lists[list]}>
            <a
              href={worldAddress(list)}
              aria-current={head !== LIST_OVERVIEW ? "page" : undefined}
              class="narrow-only"
            >
              {say(isTimeline ? "timeline" : "list")}
            </a>
            <a
              href={worldAddress(list, LIST_OVERVIEW)}
              aria-current={head === LIST_OVERVIEW ? "page" : undefined}
            >
              {overviewTitle}
            </a>
          </nav>
        )}
      </header>
      <div class="index">
        <Filters list={list} search={search} total={listing?.total} refine={refine}>
          {!forPlayers.value && <RevealFound query={query} />}
        </Filters>
        {listing?.total === 0 && <p class="empty">{say(isEmpty ? "emptyList" : "nothingFound")}</p>}
        <Rows
          label={isTimeline ? say("timeline") : words.value.lists[list]}
          query={query}
          isTimeline={isTimeline}
          memory={memory}
          addressOf={(row) =>
            row.list === list ? worldAddress(list, row.id) : worldAddress(list, row.list, row.id)
          }
          isCurrent={(row) => row.list === shown?.list && row.id === shown.id}
          onListing={(next) => {
            setListing(next);
            if (next.skip === 0) setFirst(next.rows[0]);
          }}
        />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else to focus */}
      <div class="pane" ref={pane} tabIndex={0}>
        {chosen && (
          <a class="back narrow-only" href={worldAddress(list)}>
            <Icon of={ArrowLeft} /> {words.value.lists[list]}
          </a>
        )}
        {shown ? (
          <RecordView list={shown.list} id={shown.id} />
        ) : isTimeline ? (
          <TurnNews />
        ) : (
          overviewTitle && (list === "herois" ? <Party /> : <Relations query={query} />)
        )}
      </div>
    </div>
  );
}

function Relations({ query }: { query: Partial<Query> }) {
  const web = useWorld(() => ask("relationGraph", query), [JSON.stringify(query)]);
  return web?.ties.length ? <Graph web={web} /> : null;
}

/** A new record starts in the kingdom or city that the list is narrowed to. */
function AddButtons({ list, filters }: { list: Collection; filters: ListSearch["filters"] }) {
  const { fields, invents } = KINDS[list];
  const homes = fields.flatMap((field) =>
    field.kind === "link" && filters[field.to] ? [[field.key, filters[field.to]]] : [],
  );
  const isTimeline = list === "eventos";
  if (fields.length === 0) return null;
  if (list === "herois")
    return (
      <div class="tools">
        <Button icon={Plus} label={say("add")} shy onClick={() => add(list)} />
        <Button
          icon={UserPlus}
          label={say("recruit")}
          kind="primary"
          onClick={() => attempt(async () => (await party()).recruit())}
        />
      </div>
    );
  return (
    <div class="tools">
      {isTimeline && (
        <Button
          icon={NotebookPen}
          label={say("addNote")}
          shy
          onClick={() => add("notas_campanha", {}, list)}
        />
      )}
      {list === "npcs" && (
        <Button
          icon={KINDS.errantes.icon}
          label={say("addWanderer")}
          shy
          onClick={() => add("errantes", {}, list)}
        />
      )}
      {invents && (
        <Button
          icon={Dices}
          label={say("invent")}
          shy
          onClick={() =>
            invent(list, filters.cidades || (filters.reinos && `reinos/${filters.reinos}`))
          }
        />
      )}
      <Button
        icon={Plus}
        label={say("add")}
        shy={isTimeline}
        kind={isTimeline ? undefined : "primary"}
        onClick={() => add(list, Object.fromEntries(homes))}
      />
    </div>
  );
}

interface FiltersProps {
  list: Collection;
  search: ListSearch;
  total: number | undefined;
  refine(changes: Partial<ListSearch>): void;
  children: ComponentChildren;
}

function Filters({
  list,
  search: { words: text, filters, sort },
  total,
  refine,
  children,
}: FiltersProps) {
  const active = Object.values(filters).filter(Boolean).length;
  const [isOpen, setOpen] = useState(active > 0);
  const facets = useWorld(
    async () => (isOpen ? ask("facets", list, filters.reinos || undefined) : []),
    [isOpen, filters.reinos],
  );
  const choose = (key: string, value: string) =>
    refine({ filters: { ...filters, ...(key === "reinos" && { cidades: "" }), [key]: value } });
  return (
    <search>
      <div class="searching">
        <input
          type="search"
          aria-label={say("searchList")}
          placeholder={say("searchList")}
          value={text}
          onInput={({ currentTarget }) => refine({ words: currentTarget.value })}
        />
        <button
          type="button"
          class="button"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          <Icon of={ListFilter} />
          {say("filters")}
          {active > 0 && <span class="badge">{active}</span>}
        </button>
      </div>
      {isOpen && (
        <div class="filters">
          {facets?.map(({ key, choices }) => (
            <select
              key={key}
              aria-label={fieldName(list, key)}
              class={filters[key] ? "set" : ""}
              value={filters[key] ?? ""}
              onChange={({ currentTarget }) => choose(key, currentTarget.value)}
            >
              <option value="">{say("anyOf", { name: fieldName(list, key) })}</option>
              {choices.map(({ value, label }) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </select>
          ))}
          {sort !== "turn" && (
            <select
              aria-label={say("sort")}
              value={sort}
              onChange={({ currentTarget }) => refine({ sort: currentTarget.value as Sort })}
            >
              <option value="best">{say("sortWorld")}</option>
              <option value="name">{say("sortName")}</option>
            </select>
          )}
        </div>
      )}
      <p class="hint" aria-live="polite">
        {total !== undefined && sayCount("records", total)}
        {(active > 0 || text) && (
          <Button
            label={say("clear")}
            kind="quiet"
            onClick={() => refine({ words: "", filters: {} })}
          />
        )}
        {children}
      </p>
    </search>
  );
}
