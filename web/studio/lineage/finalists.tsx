// The finalists of a generation, to play and to choose from.

import { Check, Play } from "lucide";
import { useRef, useState } from "preact/hooks";
import type { Version } from "../../generated/types/evolve/Version.ts";
import type { Intent } from "../../generated/types/studio/Intent.ts";
import type { Sheet } from "../../generated/types/studio/Sheet.ts";
import { Button } from "../../ui/icon.tsx";
import { engine } from "../engine/client.ts";
import { PlayInArms } from "../parts/arms.tsx";
import { Game, shaped, type Watch } from "../parts/frame.tsx";
import { useLoaded } from "../parts/loading.ts";
import { Fault } from "../parts/notices.tsx";
import { Thumb } from "../parts/thumb.tsx";
import { figure, say, told } from "../words.ts";
import type { Bench } from "./bench.ts";
import { Verdict, WatchButton } from "./evidence.tsx";

interface FinalistProps {
  label: string;
  finalist: Version;
  sheet: Sheet;
  isPlaying: boolean;
  onPlay(watch?: Watch): void;
  onKeep(): void;
}

function Finalist({ label, finalist, sheet, isPlaying, onPlay, onKeep }: FinalistProps) {
  const changes = (intent: Intent) => sheet.clauses.filter((it) => it.intent === intent);
  const names = (intent: Intent) =>
    changes(intent)
      .map((it) => told(it.title))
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
            .map((it) => told(it.hint))
            .join(" ")}{" "}
          <small>{others.map((it) => say(`finalist.${it}`, { names: names(it) })).join(" ")}</small>
        </p>
        {evidence && <Verdict outcome={evidence.outcome} />}
      </div>
      <div class="choices">
        {sheet.link ? (
          <PlayInArms link={sheet.link} quiet />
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
    </li>
  );
}

export function Finalists({ bench: { id, reader, outline, order } }: { bench: Bench }) {
  const { finalists, nodes, growing_from } = outline;
  const [playing, setPlaying] = useState<{ index: number; watch?: Watch }>({ index: 0 });
  const screen = useRef<HTMLDivElement>(null);
  const { value: sheets, refusal } = useLoaded(async () => {
    const parent = await reader.version(id, growing_from);
    return Promise.all(finalists.map((it) => engine.ask("sheet", it, parent)));
  }, [finalists[0]?.source]);
  const [shown, labelOf] = [
    finalists[playing.index],
    (index: number) => say("finalist", { number: index + 1 }),
  ];
  if (refusal) return <Fault refusal={refusal} />;
  if (!sheets || !shown) return null;
  return (
    <section class="version finalists" aria-labelledby="finalists">
      <div class="screens" ref={screen}>
        <figure style={shaped(sheets[playing.index]?.size)}>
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
            const sheet = sheets[index];
            const onPlay = (watch?: Watch) => {
              setPlaying({ index, watch });
              screen.current?.scrollIntoView({ block: "nearest" });
            };
            return (
              sheet && (
                <Finalist
                  key={finalist.source}
                  {...{ finalist, sheet, onPlay }}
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
