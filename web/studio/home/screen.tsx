// The first screen: starting a lineage, those that are kept, and the examples.

import type { LineageSummary } from "../../generated/types/studio/LineageSummary.ts";
import type { Backend } from "../backends/backend.ts";
import { EXAMPLES, readerFor } from "../backends/examples.ts";
import { edition, runOf } from "../backends/updates.ts";
import { useLoaded } from "../parts/loading.ts";
import { Fault } from "../parts/notices.tsx";
import { Thumb } from "../parts/thumb.tsx";
import { address } from "../route.ts";
import { figure, say } from "../words.ts";
import { StartForm } from "./start.tsx";

function Cover({
  id,
  heading,
  backend,
}: {
  id: string;
  heading: LineageSummary;
  backend: Backend;
}) {
  const { title, prompt, versions, best_reward, state } = heading;
  const run = runOf(id);
  const status = run && !run.fault ? "running" : state;
  return (
    <li>
      <a class="card cover" href={address(id)}>
        {versions > 0 ? (
          <Thumb
            name={`${id}/${versions}`}
            subject={() => readerFor(id, backend).version(id, versions)}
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

function Example({ id, backend }: { id: string; backend: Backend }) {
  const { value } = useLoaded(() => readerFor(id, backend).overview(id), [id]);
  return value ? (
    <Cover id={id} heading={value.heading} backend={backend} />
  ) : (
    <li class="card cover" />
  );
}

export function Home({ backend }: { backend: Backend }) {
  const { value: headings, refusal } = useLoaded(backend.list, [edition.value]);
  return (
    <div class="home" tabIndex={-1} data-takes-focus>
      <StartForm backend={backend} />
      {refusal && <Fault refusal={refusal} />}
      {headings && headings.length > 0 && (
        <section aria-labelledby="yours">
          <h2 id="yours">{say("yourLineages")}</h2>
          {!backend.inspect && <p class="aside">{say("keptInBrowser")}</p>}
          <ul class="covers">
            {headings.map((it) => (
              <Cover key={it.id} id={it.id} heading={it} backend={backend} />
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
              <Example key={id} id={id} backend={backend} />
            ))}
          </ul>
        </section>
      )}
    </div>
  );
}
