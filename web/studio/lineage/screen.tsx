// One lineage: its tree, what can be done with it, and the chosen version, finalists or plans.

import { FileDown, Trash2 } from "lucide";
import { useRef } from "preact/hooks";
import type { Order } from "../../generated/types/studio/Order.ts";
import { Button } from "../../ui/icon.tsx";
import type { Backend } from "../backends/backend.ts";
import { isExample, readerFor } from "../backends/examples.ts";
import { edition, runOf } from "../backends/updates.ts";
import { download } from "../parts/files.ts";
import { useLoaded } from "../parts/loading.ts";
import { announce, attempt, Fault } from "../parts/notices.tsx";
import { confirmed } from "../parts/question.tsx";
import { address, go, route } from "../route.ts";
import { say } from "../words.ts";
import { Chat } from "./chat.tsx";
import type { LineageContext } from "./context.ts";
import { Finalists } from "./finalists.tsx";
import { followRun, useFollowing } from "./following.ts";
import { Plans } from "./plans.tsx";
import { RunControls } from "./run-controls.tsx";
import { Tree } from "./tree.tsx";
import { VersionView } from "./version.tsx";

function Title({ context: { id, overview, reader, backend, run } }: { context: LineageContext }) {
  const { title, prompt, seed, by_model } = overview.heading;
  const facts = [
    prompt && `“${prompt}”`,
    isExample(id) ? say("example") : id,
    `${say("seed")} ${seed}`,
    by_model ? say("byModel") : say(`pace.${overview.pace}`),
  ];
  const save = async () => download(`${overview.heading.id}.json`, await reader.file(id));
  async function remove() {
    if (!(await confirmed(say("confirmDelete", { title, id }), say("delete")))) return;
    go("#/");
    await backend.remove(id);
    announce(say("deleted", { id }));
  }
  return (
    <header class="title">
      <h1>{title}</h1>
      <p class="aside">{facts.filter(Boolean).join(" · ")}</p>
      <Button icon={FileDown} label={say("exportLineage")} shy onClick={() => attempt(save)} />
      {!isExample(id) && (
        <Button
          icon={Trash2}
          label={say("delete")}
          bare
          disabled={Boolean(run)}
          onClick={() => attempt(remove)}
        />
      )}
    </header>
  );
}

export function LineageScreen({ id, backend }: { id: string; backend: Backend }) {
  const reader = readerFor(id, backend);
  const {
    value: overview,
    refusal,
    isFresh,
  } = useLoaded(() => reader.overview(id), [edition.value]);
  const progress = runOf(id);
  const mayWait = overview?.is_pasted && overview.heading.state === "unfinished" && !isExample(id);
  const waiting = useLoaded(
    async () => (mayWait && (await backend.prompt?.(id))) || null,
    [overview],
  );

  // An example is never changed. Orders go to a copy of it, which the first of them makes.
  const copy = useRef<Promise<string>>(undefined);
  function copyExample(): Promise<string> {
    copy.current ??= reader.file(id).then(backend.importLineage);
    copy.current.catch(() => {
      copy.current = undefined;
    });
    return copy.current;
  }

  async function order(order: Order): Promise<boolean> {
    let isTaken = false;
    if (!("name" in order)) followRun();
    await attempt(async () => {
      const own = isExample(id) ? await copyExample() : id;
      if (own !== id) {
        go(address(own, route.peek().number, route.peek().tab));
        announce(say("copied"));
      }
      await backend.order(own, order);
      isTaken = true;
    });
    return isTaken;
  }

  const run = progress?.fault ? undefined : progress;
  const prompt = !run && isFresh && waiting.isFresh ? (waiting.value ?? null) : undefined;
  const context = overview && { id, overview, backend, reader, run, prompt, order };
  const count = overview?.nodes.length ?? 0;
  // Waiting finalists take the number of the version that one of them will be.
  const last = count + Number(overview?.heading.state === "choosing");
  // An address with no number stays on what was newest when it was opened.
  const opened = useRef(0);
  opened.current = route.value.number ? 0 : opened.current || last;
  const number = Math.min(route.value.number || opened.current, last);
  useFollowing(id, overview, number);
  // A run's fault is out of date once another tab or a terminal has made that version.
  const fault = progress && progress.number > count ? progress.fault : null;

  if (refusal && (!context || refusal.cause === "missing")) {
    return (
      <div class="card">
        <Fault refusal={refusal} />
        <a href="#/">{say("backToLineages")}</a>
      </div>
    );
  }
  if (!context) return null;
  const offer = context.overview.offers.find((it) => !it.verdict);
  return (
    <div class="lineage">
      <Title context={context} />
      {refusal && <Fault refusal={refusal} />}
      <div class="card growth">
        <Tree context={context} chosen={number} />
        <RunControls context={context} number={number} fault={fault} />
      </div>
      <Chat context={context} />
      {number > count && offer ? (
        <Plans key={context.overview.offers.length} {...{ context, offer }} />
      ) : number > count ? (
        <Finalists
          key={context.overview.finalists.map((it) => it.source).join()}
          context={context}
        />
      ) : (
        number > 0 && <VersionView context={context} number={number} />
      )}
    </div>
  );
}
