// One lineage: its tree, what can be done with it, and the chosen version or the finalists.

import { FileDown, Trash2 } from "lucide";
import { useEffect, useRef } from "preact/hooks";
import type { LineageOverview } from "../../generated/types/studio/LineageOverview.ts";
import type { Order } from "../../generated/types/studio/Order.ts";
import { Button } from "../../ui/icon.tsx";
import type { Backend } from "../backends/backend.ts";
import { isExample, readerFor } from "../backends/examples.ts";
import { edition, runOf } from "../backends/updates.ts";
import { download } from "../parts/files.ts";
import { useLoaded } from "../parts/loading.ts";
import { announce, attempt, Fault } from "../parts/notices.tsx";
import { confirmed } from "../parts/question.tsx";
import { address, go, redirect, route } from "../route.ts";
import { say } from "../words.ts";
import { type LineageContext, nameOf } from "./context.ts";
import { Finalists } from "./finalists.tsx";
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

/**
 * Shows each new version or set of finalists as it arrives, unless the designer is playing or
 * editing.
 */
function useFollowing(id: string, overview: LineageOverview | undefined, shown: number) {
  const known = useRef<number>(undefined);
  const [latest, isChoosing] = [overview?.nodes.at(-1), overview?.heading.state === "choosing"];
  const newest = overview && overview.nodes.length + Number(isChoosing);
  useEffect(() => {
    const before = known.current;
    known.current = overview?.nodes.length;
    if (!latest || !newest || before === undefined) return;
    if (isChoosing) announce(say("finalistsReady"));
    else if (before !== known.current)
      announce(say("arrived", { number: latest.number, name: nameOf(latest) }));
    else return;
    const { tab } = route.peek();
    const isBusy = tab === "edit" || document.activeElement instanceof HTMLIFrameElement;
    redirect(address(id, isBusy && shown ? shown : newest, tab));
  }, [overview?.nodes.length, isChoosing]);
}

export function LineageScreen({ id, backend }: { id: string; backend: Backend }) {
  const reader = readerFor(id, backend);
  const {
    value: overview,
    refusal,
    isFresh,
  } = useLoaded(() => reader.overview(id), [edition.value]);
  const progress = runOf(id);

  // An example is never changed: the first order is given to a copy of it.
  async function order(order: Order): Promise<boolean> {
    let isTaken = false;
    await attempt(async () => {
      const own = isExample(id) ? await backend.importLineage(await reader.file(id)) : id;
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
  const context = overview && { id, overview, backend, reader, run, order };
  const count = overview?.nodes.length ?? 0;
  // Waiting finalists take the number of the version that one of them will be.
  const last = count + Number(overview?.heading.state === "choosing");
  // An address with no number stays on what was newest when it was opened.
  const opened = useRef(0);
  opened.current = route.value.number ? 0 : opened.current || last;
  const number = Math.min(route.value.number || opened.current, last);
  useFollowing(id, overview, number);

  if (refusal && (!context || refusal.cause === "missing")) {
    return (
      <div class="card">
        <Fault refusal={refusal} />
        <a href="#/">{say("backToLineages")}</a>
      </div>
    );
  }
  if (!context) return null;
  return (
    <div class="lineage">
      <Title context={context} />
      {refusal && <Fault refusal={refusal} />}
      <div class="card growth">
        <Tree context={context} chosen={number} />
        <RunControls context={context} number={number} fault={progress?.fault} isFresh={isFresh} />
      </div>
      {number > count ? (
        <Finalists context={context} />
      ) : (
        number > 0 && <VersionView context={context} number={number} />
      )}
    </div>
  );
}
