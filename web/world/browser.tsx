// An open world: its map or one of its lists, beside the entry that was chosen.

import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Collection } from "../generated/types/world/Collection.ts";
import type { Entry } from "../generated/types/world/Entry.ts";
import type { Overview } from "../generated/types/world/Overview.ts";
import { Atlas } from "./atlas.tsx";
import { ask } from "./engine.ts";
import { Card } from "./entry.tsx";
import { advance, anchor, busy, report, save, saveGazetteer, words } from "./session.ts";

const PAGE = 48;

export function Browser({ world }: { world: Overview }) {
  const say = words.value;
  const shelves = world.lists.filter((shelf) => shelf.count > 0);
  // A link to an entry opens it over whichever section was showing.
  const section = useRef("map");
  const isEntry = /-\d+$/.test(anchor.value);
  if (!isEntry) section.current = anchor.value || "map";
  const shelf = shelves.find((shelf) => shelf.list === section.current);

  return (
    <main class="world">
      <div class="heading">
        <div>
          <p class="eyebrow">
            {say.turn(world.turn)} · {say.seed} {world.seed}
          </p>
          <h1>{world.name}</h1>
        </div>
        <div class="actions">
          <button type="button" class="button primary" disabled={busy.value} onClick={advance}>
            {say.advance}
          </button>
          <button type="button" class="button" onClick={save}>
            {say.save}
          </button>
          <button type="button" class="button" onClick={() => saveGazetteer(false)}>
            {say.gazetteer}
          </button>
          <button type="button" class="button" onClick={() => saveGazetteer(true)}>
            {say.playerGazetteer}
          </button>
        </div>
      </div>
      <nav aria-label={say.sections}>
        <a href="#map" aria-current={shelf ? undefined : "page"}>
          {say.map}
        </a>
        {shelves.map(({ list, label, count }) => (
          <a key={list} href={`#${list}`} aria-current={list === shelf?.list ? "page" : undefined}>
            {label} <small>{count}</small>
          </a>
        ))}
      </nav>
      <div class="spread">
        {shelf ? (
          <List key={shelf.list} list={shelf.list} world={world} />
        ) : (
          <Atlas svg={world.map} />
        )}
        {isEntry && <Chosen anchor={anchor.value} back={section.current} world={world} />}
      </div>
      <footer>{say.unsaved}</footer>
    </main>
  );
}

function List({ list, world }: { list: Collection; world: Overview }) {
  const [query, most] = [useSignal(""), useSignal(PAGE)];
  const entries = useSignal<Entry[] | null>(null);
  useEffect(() => {
    // One more than is shown tells whether there are more. The worker answers in order.
    ask("search", list, query.value, most.value + 1).then((found) => {
      entries.value = found;
    }, report);
  }, [list, world, query.value, most.value]);
  const say = words.value;

  return (
    <section class="list">
      <input
        type="search"
        aria-label={say.search}
        placeholder={say.search}
        onInput={({ currentTarget }) => {
          query.value = currentTarget.value;
          most.value = PAGE;
        }}
      />
      <div class={`cards ${list}`}>
        {entries.value?.slice(0, most.value).map((entry) => (
          <Card key={entry.anchor} entry={entry} />
        ))}
      </div>
      {entries.value?.length === 0 && <p>{say.nothing}</p>}
      {(entries.value?.length ?? 0) > most.value && (
        <button
          type="button"
          class="button"
          onClick={() => {
            most.value += PAGE;
          }}
        >
          {say.more}
        </button>
      )}
    </section>
  );
}

function Chosen({ anchor, back, world }: { anchor: string; back: string; world: Overview }) {
  const entry = useSignal<Entry | null>(null);
  const panel = useRef<HTMLElement>(null);
  useEffect(() => {
    ask("entry", anchor).then((found) => {
      entry.value = found;
    }, report);
  }, [anchor, world]);
  useEffect(() => {
    panel.current?.focus({ preventScroll: true });
    panel.current?.scrollTo(0, 0);
  }, [entry.value?.anchor]);

  return (
    entry.value && (
      <aside
        ref={panel}
        tabIndex={-1}
        aria-label={entry.value.title}
        onKeyDown={({ key }) => key === "Escape" && location.assign(`#${back}`)}
      >
        <a class="button close" href={`#${back}`}>
          {words.value.close}
        </a>
        <Card entry={entry.value} />
      </aside>
    )
  );
}
