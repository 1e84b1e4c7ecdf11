// The rules editor: each change is checked and played at once, and can be saved as a scored child.

import { Check, GitBranchPlus, Undo2 } from "lucide";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Button, Icon } from "../../ui/icon.tsx";
import { engine } from "../engine/client.ts";
import { freshSeed } from "../home/start.tsx";
import type { LineageContext, VersionDetails } from "../lineage/context.ts";
import { aspectStyle, Loading, Player, templateFor } from "../parts/frame.tsx";
import { useLoaded } from "../parts/loading.ts";
import { attempt, Fault, Reason } from "../parts/notices.tsx";
import { PlayInArms } from "../parts/play-in-arms.tsx";
import { confirmed } from "../parts/question.tsx";
import { address, go, route } from "../route.ts";
import { say } from "../words.ts";
import type { Code } from "./code.ts";
import { draftOf, keepDraft } from "./drafts.ts";
import { Manual } from "./manual.tsx";

/** How long after the last key the game is started again. */
const TYPING_MS = 400;

interface EditorProps {
  context: LineageContext;
  details: VersionDetails;
  links: ComponentChildren;
}

export function Editor({ context, details: { version, report }, links }: EditorProps) {
  const name = `${context.id}-v${version.number}`;
  const [source, setSource] = useState(() => draftOf(name, version.source));
  const [host, code] = [useRef<HTMLDivElement>(null), useRef<Code>(undefined)];
  const keep = (text: string) => keepDraft(name, version.source, text);

  const loading = useLoaded(
    async () => Promise.all([import("./code.ts"), (await engine).terms(version.source)]),
    [],
  );
  const label = say("rules");
  useEffect(() => {
    if (!loading.value || !host.current) return;
    const [{ Code }, terms] = loading.value;
    const onChange = (text: string) => {
      setSource(text);
      keep(text);
    };
    code.current = new Code(host.current, { source, label, terms, onChange });
    return () => code.current?.destroy();
  }, [loading.value, label]);

  const {
    value: draft,
    refusal,
    isFresh,
  } = useLoaded(
    async () => {
      const [template, number] = [
        await templateFor(version.source),
        context.overview.nodes.length + 1,
      ];
      const page = await (await engine).draftPage(template, version, source, number);
      return { page, link: await (await engine).linkTo(source) };
    },
    [source],
    source === version.source ? 0 : TYPING_MS,
  );
  useEffect(() => {
    if (isFresh) code.current?.mark(refusal);
  }, [refusal, isFresh, loading.value]);

  const { by_model } = context.overview.heading;
  async function save() {
    if (by_model) {
      const start = { prompt: "", source, seed: freshSeed(), generations: 1, choosing: false };
      return attempt(async () =>
        go(
          address(
            await context.backend.start({
              ...start,
              pace: "quick",
              written_in: null,
              pasted: false,
            }),
          ),
        ),
      );
    }
    const drops = context.overview.finalists.length > 0;
    if (drops && !(await confirmed(say("confirmDrop"), say("saveAsChild")))) return;
    const { wanted, heading } = context.overview;
    const count = heading.state === "unfinished" ? wanted - heading.versions : 0;
    if (count > 0 && !(await confirmed(say("confirmGoOn", { count }), say("saveAsChild")))) return;
    if (!(await context.order({ do: "edit", parent: String(version.number), source }))) return;
    keep(version.source);
    go(address(route.peek().place, version.number));
  }

  const isChanged = source !== version.source;
  return (
    <div class="version editing">
      <div class="screens">
        <figure style={aspectStyle(report.size)}>
          <div class="screen">
            {draft ? <Player html={draft.page} title={say("preview")} /> : !refusal && <Loading />}
          </div>
          <figcaption>{say(refusal ? "lastGood" : "previewIs")}</figcaption>
        </figure>
      </div>
      <div class="record">
        <div class="toolbar">
          {links}
          <div class="tools">
            <PlayInArms link={draft?.link} quiet />
            <Button
              icon={Undo2}
              label={say("revert")}
              disabled={!isChanged}
              onClick={() => code.current?.replace(version.source)}
            />
            <Button
              icon={GitBranchPlus}
              label={say(by_model ? "saveAsLineage" : "saveAsChild")}
              kind="primary"
              disabled={Boolean(refusal || !isFresh || (!by_model && (!isChanged || context.run)))}
              onClick={save}
            />
          </div>
        </div>
        <section class="card editor">
          {loading.refusal && <Fault refusal={loading.refusal} />}
          {refusal ? (
            <p role="alert" class="fault">
              <button type="button" onClick={() => code.current?.reveal(refusal)}>
                <Reason refusal={refusal} />
              </button>
            </p>
          ) : (
            <p role="status" class="result held">
              <Icon of={Check} /> {say(isChanged && isFresh ? "rulesGood" : "editHelp")}
            </p>
          )}
          <div class="code" ref={host} />
        </section>
        <Manual isMod={Boolean(report.link)} />
      </div>
    </div>
  );
}
