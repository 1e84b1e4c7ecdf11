// The ways in which an open quest can end, for the game master to choose from.

import { Play } from "lucide";
import { Button } from "../../ui/icon.tsx";
import { LinkedText } from "../components/prose.tsx";
import type { EndingOption, Sheet } from "../engine/types.ts";
import { say } from "../words.ts";
import { resolve, update } from "./actions.tsx";

export function Endings({ sheet }: { sheet: Sheet }) {
  return (
    <section class="endings">
      <header>
        <h3>{say("runQuest")}</h3>
        {sheet.fields.estado === "disponível" && (
          <Button
            icon={Play}
            label={say("takeQuest")}
            kind="quiet"
            onClick={() => update(sheet, { estado: "em andamento" }, say("questTaken"))}
          />
        )}
      </header>
      {sheet.endings.map((offer, index) => (
        <EndingCard key={index} offer={offer} onChoose={() => resolve(sheet, offer)} />
      ))}
    </section>
  );
}

export function EndingCard(props: { offer: EndingOption; level?: number; onChoose(): unknown }) {
  const { offer, level, onChoose } = props;
  const isFailure = offer.ending === "failed";
  const title = isFailure ? say("questFails") : offer.choice || say("questDone");
  return (
    <div class={isFailure ? "ending failure" : "ending"}>
      <h4 aria-level={level}>
        <LinkedText text={title} />
      </h4>
      <p>
        <LinkedText text={offer.result} />
      </p>
      <ul class="effects">
        {offer.effects.map((effect) => (
          <li key={effect}>
            <LinkedText text={effect} />
          </li>
        ))}
      </ul>
      <button
        type="button"
        class="button"
        aria-label={`${say("chooseEnding")}: ${title}`}
        onClick={() => onChoose()}
      >
        {say("chooseEnding")}
      </button>
    </div>
  );
}
