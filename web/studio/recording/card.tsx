// The designer's recorded run of a free-form version, and what the validator's replay of it reached.

import { CircleDot, Download, Trash2 } from "lucide";
import { useState } from "preact/hooks";
import type { Version } from "../../generated/types/evolve/Version.ts";
import type { RunReport } from "../../generated/types/studio/RunReport.ts";
import { Button } from "../../ui/icon.tsx";
import { isExample } from "../backends/examples.ts";
import { Findings } from "../home/report.tsx";
import type { LineageContext } from "../lineage/context.ts";
import { download } from "../parts/files.ts";
import { useLoaded } from "../parts/loading.ts";
import { attempt } from "../parts/notices.tsx";
import { confirmed } from "../parts/question.tsx";
import { figure, say } from "../words.ts";

/** A run that was made or deleted on this visit. It is `replaying` until the server has reported. */
type Change = { run: string | null; report?: RunReport | "replaying"; isUnsaved?: boolean };

/** An example, or a lineage in a browser, has nowhere to keep a run. It can still be downloaded. */
export function useRun({ id, backend }: LineageContext, version: Version | undefined) {
  const [store, key] = [isExample(id) ? undefined : backend.runs, version?.id ?? ""];
  const isFreeForm = version?.authorship?.format === "html";
  const stored = useLoaded(async () => (isFreeForm && (await store?.read(key))) || null, [key]);
  const [changes, setChanges] = useState<Record<string, Change>>({});
  const change = (latest: Change) => setChanges((all) => ({ ...all, [key]: latest }));
  const { run, report, isUnsaved }: Change = changes[key] ?? {
    run: (stored.isFresh && stored.value) || null,
  };
  return {
    run,
    report,
    isKept: Boolean(store) && !isUnsaved,
    async keep(run: string) {
      change({ run, report: store && "replaying" });
      let report: RunReport | undefined;
      await attempt(async () => {
        report = await store?.keep(key, run);
      });
      change({ run, report, isUnsaved: !report });
    },
    async remove() {
      if (!(await confirmed(say("confirmDeleteRun"), say("deleteRun")))) return;
      await store?.remove(key);
      change({ run: null });
    },
  };
}

function replayed({ played, score, code_share }: RunReport): string {
  if (!played) return say("runNotReplayed");
  const reached =
    score === null ? say("runHasNoScore") : say("runScored", { score: figure(score) });
  const code = code_share !== null && say("runRanCode", { share: Math.floor(100 * code_share) });
  return [reached, code].filter(Boolean).join(" ");
}

interface RunCardProps {
  version: Version;
  state: ReturnType<typeof useRun>;
  isRecording: boolean;
  onRecord(): void;
}

export function RunCard({ version, state, isRecording, onRecord }: RunCardProps) {
  const { run, report, isKept, remove } = state;
  const [file, isBusy] = [`${version.id}.run.json`, isRecording || report === "replaying"];
  const seconds = run ? Math.round(JSON.parse(run).frames / 60) : null;
  return (
    <section class="card report own-run" aria-labelledby="own-run">
      <h2 id="own-run">{say("yourRun")}</h2>
      <p role="status" class={run && !isRecording ? "" : "aside"}>
        {isRecording
          ? say("recordingMeans")
          : seconds === null
            ? say("runMeans")
            : say(isKept ? "runIsKept" : "runIsNotKept", { count: seconds })}{" "}
        {report && !isRecording && (
          <b>{report === "replaying" ? say("replayingRun") : replayed(report)}</b>
        )}
      </p>
      {typeof report === "object" && <Findings findings={report.faults} />}
      <div class="marks">
        <Button
          icon={CircleDot}
          label={say(run ? "recordAgain" : "recordRun")}
          disabled={isBusy}
          onClick={onRecord}
        />
        {run && (
          <>
            <Button
              icon={Download}
              label={say("downloadRun")}
              bare
              onClick={() => download(file, run)}
            />
            <Button
              icon={Trash2}
              label={say("deleteRun")}
              bare
              disabled={isBusy}
              onClick={() => attempt(remove)}
            />
          </>
        )}
      </div>
    </section>
  );
}
