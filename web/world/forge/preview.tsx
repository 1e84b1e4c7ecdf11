// The world that the form would forge: a sketch of its map, and a few words on it.

import { Dices } from "lucide";
import { Button } from "../../ui/icon.tsx";
import { ask } from "../engine/client.ts";
import type { ForgeRequest } from "../engine/types.ts";
import { MapStill } from "../map/ground.tsx";
import { type Phrase, say } from "../words.ts";
import { usePreview } from "./previews.ts";

const SKETCH_PX = 900;
const MAX_LINES = 5;

export function Preview({ request, onAnother }: { request?: ForgeRequest; onAnother(): void }) {
  const { answer, refusal, isStale } = usePreview(
    async () => request && ask("forgePreview", request),
    request && JSON.stringify(request),
    0,
  );
  const glimpse = refusal ? null : answer?.glimpse;
  return (
    <section class="preview" aria-label={say("forgePreview")} aria-busy={isStale}>
      <span class={isStale || refusal ? "picture stale" : "picture"}>
        {answer && <MapStill svg={answer.svg} hidden={[]} width={SKETCH_PX} />}
      </span>
      <header>
        <h2>{glimpse?.name ?? say("forgePreview")}</h2>
        <Button icon={Dices} label={say("anotherWorld")} repeats onClick={onAnother} />
      </header>
      {refusal && <p class="fault">{refusal}</p>}
      {answer && !answer.glimpse && !refusal && <p class="hint">{say("previewTooLarge")}</p>}
      {glimpse && (
        <dl>
          <Lines title="previewKingdoms" lines={glimpse.kingdoms} />
          <Lines title="previewGods" lines={glimpse.gods} />
          <Lines
            title="previewPeoples"
            lines={glimpse.peoples.length > 0 ? [[glimpse.peoples.join(", "), ""]] : []}
          />
          <Lines title="previewThreat" lines={glimpse.threat ? [glimpse.threat] : []} />
        </dl>
      )}
    </section>
  );
}

function Lines({ title, lines }: { title: Phrase; lines: [string, string][] }) {
  if (lines.length === 0) return null;
  return (
    <div>
      <dt>{say(title)}</dt>
      {lines.slice(0, MAX_LINES).map(([name, about], index) => (
        <dd key={index}>
          <b>{name}</b> {about}
        </dd>
      ))}
      {lines.length > MAX_LINES && (
        <dd>{say("previewMore", { count: lines.length - MAX_LINES })}</dd>
      )}
    </div>
  );
}
