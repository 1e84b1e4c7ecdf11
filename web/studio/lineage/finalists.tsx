// The finalists of a generation, to play and to choose from.

import { Check, Play } from "lucide";
import { useRef, useState } from "preact/hooks";
import type { Version } from "../../generated/types/evolve/Version.ts";
import type { Intent } from "../../generated/types/studio/Intent.ts";
import type { VersionReport } from "../../generated/types/studio/VersionReport.ts";
import { Button } from "../../ui/icon.tsx";
import { engine } from "../engine/client.ts";
import { aspectStyle, Game, type Watch } from "../parts/frame.tsx";
import { useLoaded } from "../parts/loading.ts";
import { Fault } from "../parts/notices.tsx";
import { PlayInArms } from "../parts/play-in-arms.tsx";
import { Thumb } from "../parts/thumb.tsx";
import { figure, localised, say } from "../words.ts";
import type { LineageContext } from "./context.ts";
import { Verdict, WatchButton } from "./evidence.tsx";
import { FamilyChips, ProofParts } from "./proof.tsx";
import { isByEarlierJudge } from "./proof-parts.ts";

interface FinalistProps {
  label: string;
  finalist: Version;
  report: VersionReport;
  isPlaying: boolean;
  onPlay(watch?: Watch): void;
  onKeep(): void;
}

function Finalist({ label, finalist, report, isPlaying, onPlay, onKeep }: FinalistProps) {
  const changes = (intent: Intent) => report.clauses.filter((it) => it.intent === intent);
  const names = (intent: Intent) =>
    changes(intent)
      .map((it) => localised(it.title))
      .join(", ");
  const others = (["recombine", "remove"] as const).filter((it) => names(it));
  const evidence = finalist.evidence.at(-1);
  return (
    <li class="card" aria-label={label} aria-current={isPlaying}>
      <Thumb name={finalist.source} subject={() => finalist} />
      <div class="about">
        <p class="eyebrow">
          {label} · {say("rewardOf", { reward: figure(finalist.reward, 2) })}
        </p>
        <h3>{names("add")}</h3>
        <p>
          {changes("add")
            .map((it) => localised(it.hint))
            .join(" ")}{" "}
          <small>{others.map((it) => say(`finalist.${it}`, { names: names(it) })).join(" ")}</small>
        </p>
        {evidence?.proof && <FamilyChips proof={evidence.proof} />}
        {evidence && <Verdict outcome={evidence.outcome} isEarlier={isByEarlierJudge(finalist)} />}
      </div>
      <div class="choices">
        {report.link ? (
          <PlayInArms link={report.link} quiet />
        ) : (
          <Button icon={Play} label={say("play")} onClick={() => onPlay()} />
        )}
        {evidence && <WatchButton evidence={evidence} onWatch={onPlay} />}
        <Button
          icon={Check}
          label={say("keepThis", { title: names("add") })}
          kind="primary"
          onClick={onKeep}
        />
      </div>
      {evidence?.proof && <ProofParts proof={evidence.proof} isBrief />}
    </li>
  );
}

export function Finalists({
  context: { id, reader, overview, order },
}: {
  context: LineageContext;
}) {
  const { finalists, nodes, growing_from } = overview;
  const [playing, setPlaying] = useState<{ index: number; watch?: Watch }>({ index: 0 });
  const screen = useRef<HTMLDivElement>(null);
  const { value: reports, refusal } = useLoaded(async () => {
    const parent = await reader.version(id, growing_from);
    return Promise.all(finalists.map(async (it) => (await engine).versionReport(it, parent)));
  }, []);
  const [shown, labelOf] = [
    finalists[playing.index],
    (index: number) => say("finalist", { number: index + 1 }),
  ];
  if (refusal) return <Fault refusal={refusal} />;
  if (!reports || !shown) return null;
  return (
    <section class="version finalists" aria-labelledby="finalists">
      <div class="screens" ref={screen}>
        <figure style={aspectStyle(reports[playing.index]?.size)}>
          <figcaption>
            {labelOf(playing.index)}
            <Button
              icon={Check}
              label={say("keepPlaying")}
              kind="primary"
              onClick={() => order({ do: "choose", finalist: playing.index })}
            />
          </figcaption>
          <div class="screen">
            <Game version={shown} title={labelOf(playing.index)} watch={playing.watch} />
          </div>
        </figure>
      </div>
      <div class="record">
        <div>
          <h2 id="finalists">{say("chooseVersion", { number: nodes.length + 1 })}</h2>
          <p class="aside">{say("choiceCounts")}</p>
        </div>
        <ul>
          {finalists.map((finalist, index) => {
            const report = reports[index];
            const onPlay = (watch?: Watch) => {
              setPlaying({ index, watch });
              screen.current?.scrollIntoView({ block: "nearest" });
            };
            return (
              report && (
                <Finalist
                  key={finalist.source}
                  {...{ finalist, report, onPlay }}
                  label={labelOf(index)}
                  isPlaying={index === playing.index}
                  onKeep={() => order({ do: "choose", finalist: index })}
                />
              )
            );
          })}
        </ul>
      </div>
    </section>
  );
}
