// The first screen: starting a lineage, those that are kept, and the examples.

import type { Heading } from "../../generated/types/studio/Heading.ts";
import { useLoaded } from "../parts/loading.ts";
import { Fault } from "../parts/notices.tsx";
import { Thumb } from "../parts/thumb.tsx";
import { address } from "../route.ts";
import { EXAMPLES, readerFor } from "../shelves/examples.ts";
import { edition, runOf } from "../shelves/news.ts";
import type { Shelf } from "../shelves/shelf.ts";
import { figure, say } from "../words.ts";
import { StartForm } from "./start.tsx";

function Cover({ id, heading, shelf }: { id: string; heading: Heading; shelf: Shelf }) {
  const { title, prompt, versions, best_reward, state } = heading;
  const run = runOf(id);
  const status = run && !run.fault ? "running" : state;
  return (
    <li>
      <a class="card cover" href={address(id)}>
        {versions > 0 ? (
          <Thumb
            name={`${id}/${versions}`}
            subject={() => readerFor(id, shelf).version(id, versions)}
          />
        ) : (
          <span class="thumb" />
        )}
        <b>{title}</b>
        <span class="prompt">{prompt ? `“${prompt}”` : heading.id}</span>
        <small>
          {say("versions", { count: versions })} · {say("best", { reward: figure(best_reward, 2) })}
        </small>
        {status !== "settled" && <span class={`chip ${status}`}>{say(`state.${status}`)}</span>}
      </a>
    </li>
  );
}

function Example({ id, shelf }: { id: string; shelf: Shelf }) {
  const { value } = useLoaded(() => readerFor(id, shelf).outline(id), [id]);
  return value ? (
    <Cover id={id} heading={value.heading} shelf={shelf} />
  ) : (
    <li class="card cover" />
  );
}

export function Home({ shelf }: { shelf: Shelf }) {
  const { value: headings, refusal } = useLoaded(shelf.list, [edition.value]);
  return (
    <div class="home">
      <StartForm shelf={shelf} />
      {refusal && <Fault refusal={refusal} />}
      {headings && headings.length > 0 && (
        <section aria-labelledby="yours">
          <h2 id="yours">{say("yourLineages")}</h2>
          {!shelf.inspect && <p class="aside">{say("keptInBrowser")}</p>}
          <ul class="covers">
            {headings.map((it) => (
              <Cover key={it.id} id={it.id} heading={it} shelf={shelf} />
            ))}
          </ul>
        </section>
      )}
      {(headings || refusal) && (
        <section aria-labelledby="examples">
          <h2 id="examples">{say("examples")}</h2>
          <p class="aside">{say("examplesAre")}</p>
          <ul class="covers">
            {EXAMPLES.map((id) => (
              <Example key={id} id={id} shelf={shelf} />
            ))}
          </ul>
        </section>
      )}
    </div>
  );
}
