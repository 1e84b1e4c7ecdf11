// The archive: every mechanic that a lineage can draw on, with its origin and its record.

import { FileDown, Merge } from "lucide";
import { useState } from "preact/hooks";
import type { MechanicCard } from "../../generated/types/studio/MechanicCard.ts";
import type { OriginKind } from "../../generated/types/studio/OriginKind.ts";
import { Button, FileButton } from "../../ui/icon.tsx";
import type { Backend } from "../backends/backend.ts";
import { measured } from "../lineage/evidence.tsx";
import { download, recognise } from "../parts/files.ts";
import { announce, attempt, Fault } from "../parts/notices.tsx";
import { refuse } from "../refusal.ts";
import { address } from "../route.ts";
import { localised, say } from "../words.ts";
import { useArchiveSearch } from "./search.ts";

const PAGE = 24;
const SOURCES = [null, "shipped", "invented", "merged"] as const;

function Provenance({ card: { origin } }: { card: MechanicCard }) {
  if (!origin) return null;
  const [, lineage = "", number] = /^(.*)-v(\d+)$/.exec(origin.version) ?? [];
  const where = say("inventedIn", { game: origin.game, number: number ?? "?" });
  return (
    <>
      {origin.merged_from === null ? (
        <a href={address(lineage, Number(number))}>{where}</a>
      ) : (
        <small>
          {origin.game && where} {say("mergedFrom", { file: origin.merged_from })}
        </small>
      )}
      {origin.proof && (
        <small>{say("proven", { gain: measured(origin.proof), count: origin.proof.pairs })}</small>
      )}
    </>
  );
}

function Mechanic({ card }: { card: MechanicCard }) {
  const { tried, decisions, chosen } = card.record;
  return (
    <li class="card">
      <div class="row">
        <h2>{localised(card.title)}</h2>
        {card.part && <span class="chip twist">{say(`part.${card.part}`)}</span>}
        {card.host === "arena" && <span class="chip">ODD ARMS</span>}
        <span class={`chip ${card.source}`}>{say(`source.${card.source}`)}</span>
      </div>
      <p>{localised(card.hint)}</p>
      <Provenance card={card} />
      <small>
        {tried ? say("record", { count: tried, decisions }) : say("untried")}{" "}
        {chosen > 0 && say("recordChosen", { count: chosen })}
      </small>
      <details>
        <summary>{say(card.free_form ? "itsCode" : "itsRules")}</summary>
        <pre>{card.text}</pre>
      </details>
    </li>
  );
}

export function ArchiveScreen({ backend }: { backend: Backend }) {
  const [words, setWords] = useState("");
  const [source, setSource] = useState<OriginKind | null>(null);
  const { cards, total, refusal, more } = useArchiveSearch(
    backend,
    { words, source, game: null, lineage: null },
    PAGE,
  );
  const save = async () => download("oddforge-archive.json", await backend.archiveFile());
  async function merge(file: File) {
    const upload = await recognise(file).catch((error: unknown) => {
      if (file.name.toLowerCase().endsWith(".json")) throw error;
    });
    if (upload?.is !== "archive") throw refuse("unknown_file", say("notAnArchive"));
    announce(say("merged", await backend.merge(file.name, upload.text)));
  }
  return (
    <div class="archive">
      <header class="title">
        <h1>{say("archive")}</h1>
        <p class="aside">{say("archiveIs")}</p>
        <FileButton
          icon={Merge}
          label={say("mergeArchive")}
          accept=".json"
          onFile={(file) => attempt(() => merge(file), file.name)}
        />
        <Button icon={FileDown} label={say("exportArchive")} onClick={() => attempt(save)} />
      </header>
      <search>
        <input
          type="search"
          aria-label={say("searchArchive")}
          placeholder={say("searchExample")}
          onInput={({ currentTarget }) => setWords(currentTarget.value)}
        />
        {SOURCES.map((it) => (
          <Button
            key={it}
            label={say(`source.${it ?? "all"}`)}
            pressed={it === source}
            onClick={() => setSource(it)}
          />
        ))}
        <p role="status">
          {total !== undefined && say(total ? "found" : "noneFound", { count: total })}
        </p>
      </search>
      {refusal && <Fault refusal={refusal} />}
      <ul>
        {cards?.map((card) => (
          <Mechanic key={card.text} card={card} />
        ))}
      </ul>
      {more && <Button label={say("showMore")} onClick={more} />}
    </div>
  );
}
