// The base games to start from, and what a prompt makes of them.

import type { PromptSummary } from "../../generated/types/studio/PromptSummary.ts";
import { engine } from "../engine/client.ts";
import { useLoaded } from "../parts/loading.ts";
import { Thumb } from "../parts/thumb.tsx";
import { localised, say } from "../words.ts";

const FILES = import.meta.glob<string>("../../../content/games/**/*.rules", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** The flyer is the quickest to evolve, so it comes first. ODD ARMS is the slowest. */
const place = (path: string) =>
  Number(path.includes("/arena/odd-")) - Number(path.endsWith("/flyer.rules"));
const SOURCES = Object.entries(FILES)
  .sort(([a], [b]) => place(a) - place(b))
  .map(([, source]) => source);

interface BasesProps {
  chosen: string | undefined;
  onChoose(source: string | undefined): void;
}

export function Bases({ chosen, onChoose }: BasesProps) {
  const read = () => Promise.all(SOURCES.map(async (it) => (await engine).interpret("", it)));
  const { value: readings } = useLoaded(read, []);
  return (
    <fieldset class="bases">
      <legend>{say("orBase")}</legend>
      {SOURCES.map((source, index) => {
        const reading = readings?.[index];
        return (
          <button
            key={source}
            type="button"
            title={reading && localised(reading.about)}
            aria-pressed={source === chosen}
            onClick={() => onChoose(source === chosen ? undefined : source)}
          >
            <Thumb name={source} subject={() => source} />
            <b>{reading?.title ?? "…"}</b>
          </button>
        );
      })}
    </fieldset>
  );
}

/** Which words of the prompt were used, and for what. */
export function Interpretation({ reading }: { reading: PromptSummary }) {
  const uses = (["matched", "styled", "wishes", "ignored"] as const).filter((it) => reading[it][0]);
  return (
    <>
      <Thumb name={reading.source} subject={() => reading.source} />
      <p>
        <b>{say("startsFrom", { title: reading.title })}</b> {localised(reading.about)}
        <span class="uses">
          {uses.map((use) => (
            <span key={use} class={`chip ${use}`}>
              {say(`words.${use}`, { words: reading[use].join(", ") })}
            </span>
          ))}
        </span>
      </p>
    </>
  );
}
