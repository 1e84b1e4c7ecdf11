// One lineage: its tree, what can be done with it, and the chosen version or the finalists.

import { FileDown, Trash2 } from "lucide";
import { useEffect, useRef } from "preact/hooks";
import type { Order } from "../../generated/types/studio/Order.ts";
import type { Outline } from "../../generated/types/studio/Outline.ts";
import { Button } from "../../ui/icon.tsx";
import { download } from "../parts/files.ts";
import { useLoaded } from "../parts/loading.ts";
import { announce, attempt, Fault } from "../parts/notices.tsx";
import { confirmed } from "../parts/question.tsx";
import { address, go, redirect, route } from "../route.ts";
import { isExample, readerFor } from "../shelves/examples.ts";
import { edition, runOf } from "../shelves/news.ts";
import type { Shelf } from "../shelves/shelf.ts";
import { say } from "../words.ts";
import { type Bench, nameOf } from "./bench.ts";
import { Finalists } from "./finalists.tsx";
import { Helm } from "./helm.tsx";
import { Tree } from "./tree.tsx";
import { VersionView } from "./version.tsx";

function Title({ bench: { id, outline, reader, shelf, run } }: { bench: Bench }) {
  const { title, prompt, seed, by_model } = outline.heading;
  const facts = [
    prompt && `“${prompt}”`,
    isExample(id) ? say("example") : id,
    `${say("seed")} ${seed}`,
    by_model ? say("byModel") : say(`pace.${outline.pace}`),
  ];
  const save = async () => download(`${outline.heading.id}.json`, await reader.file(id));
  async function remove() {
    if (!(await confirmed(say("confirmDelete", { title, id }), say("delete")))) return;
    go("#/");
    await shelf.remove(id);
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

/** Turns to each new version or set of finalists, unless the designer is playing or editing. */
function useFollowing(id: string, outline: Outline | undefined, shown: number) {
  const known = useRef<number>(undefined);
  const [latest, isChoosing] = [outline?.nodes.at(-1), outline?.heading.state === "choosing"];
  const newest = outline && outline.nodes.length + Number(isChoosing);
  useEffect(() => {
    const before = known.current;
    known.current = outline?.nodes.length;
    if (!latest || !newest || before === undefined) return;
    if (isChoosing) announce(say("finalistsReady"));
    else if (before !== known.current)
      announce(say("arrived", { number: latest.number, name: nameOf(latest) }));
    else return;
    const { tab } = route.peek();
    const isBusy = tab === "edit" || document.activeElement instanceof HTMLIFrameElement;
    redirect(address(id, isBusy && shown ? shown : newest, tab));
  }, [outline?.nodes.length, isChoosing]);
}

export function LineageScreen({ id, shelf }: { id: string; shelf: Shelf }) {
  const reader = readerFor(id, shelf);
  const { value: outline, refusal, isFresh } = useLoaded(() => reader.outline(id), [edition.value]);
  const progress = runOf(id);

  // An example is never changed: the first order is given to a copy of it.
  async function order(order: Order): Promise<boolean> {
    let isTaken = false;
    await attempt(async () => {
      const own = isExample(id) ? await shelf.admit(await reader.file(id)) : id;
      if (own !== id) {
        go(address(own, route.peek().number, route.peek().tab));
        announce(say("copied"));
      }
      await shelf.order(own, order);
      isTaken = true;
    });
    return isTaken;
  }

  const run = progress?.fault ? undefined : progress;
  const bench = outline && { id, outline, shelf, reader, run, order };
  const count = outline?.nodes.length ?? 0;
  // Waiting finalists take the number of the version that one of them will be.
  const last = count + Number(outline?.heading.state === "choosing");
  // An address with no number stays on what was newest when it was opened.
  const opened = useRef(0);
  opened.current = route.value.number ? 0 : opened.current || last;
  const number = Math.min(route.value.number || opened.current, last);
  useFollowing(id, outline, number);

  if (refusal && (!bench || refusal.cause === "missing")) {
    return (
      <div class="card">
        <Fault refusal={refusal} />
        <a href="#/">{say("backToLineages")}</a>
      </div>
    );
  }
  if (!bench) return null;
  return (
    <div class="lineage">
      <Title bench={bench} />
      {refusal && <Fault refusal={refusal} />}
      <div class="card growth">
        <Tree bench={bench} chosen={number} />
        <Helm bench={bench} number={number} fault={progress?.fault} isFresh={isFresh} />
      </div>
      {number > count ? (
        <Finalists bench={bench} />
      ) : (
        number > 0 && <VersionView bench={bench} number={number} />
      )}
    </div>
  );
}
