// Shows doubts: places where a change, such as a rename, may have made the game master's own text
// wrong.

import { Check, TriangleAlert } from "lucide";
import { Button, Icon } from "../../ui/icon.tsx";
import { Dialog, showDialog } from "../components/dialog.tsx";
import { useWorld } from "../components/hooks.ts";
import { ask } from "../engine/client.ts";
import type { Collection, Doubt, DoubtedRecord, Sheet } from "../engine/types.ts";
import { addressOf } from "../session.ts";
import { formatNumber, say } from "../words.ts";
import { update } from "./actions.tsx";
import { fieldName } from "./kinds.ts";

const RECORDS_SHOWN = 200;
const CAUSES = {
  nome: "doubtName",
  gênero: "doubtGender",
  papel: "doubtTrade",
  apagado: "doubtDeleted",
} as const;

function Doubts({ list, doubts }: { list: Collection; doubts: Doubt[] }) {
  const line = ({ campo, motivo, trecho }: Doubt) => {
    const key = campo.replace(/_\d.*|(?<=^se_ignorada)_.*/, "");
    const phrase = Object.hasOwn(CAUSES, motivo)
      ? CAUSES[motivo as keyof typeof CAUSES]
      : "doubtLink";
    return (
      <li key={`${campo} ${motivo} ${trecho}`}>
        <b>{key === "anotacoes" ? say("notes") : fieldName(list, key)}:</b>{" "}
        {say(phrase, { words: trecho })}
      </li>
    );
  };
  return <ul>{doubts.map(line)}</ul>;
}

/** A record's doubts. They stay until the fields are edited or the game master dismisses them. */
export function RecordDoubts({ sheet }: { sheet: Sheet }) {
  const doubts = sheet.marks.rever ?? [];
  if (doubts.length === 0) return null;
  return (
    <section class="doubts" aria-label={say("doubtsTitle")}>
      <h3>
        <Icon of={TriangleAlert} /> {say("doubtsTitle")}
      </h3>
      <Doubts list={sheet.list} doubts={doubts} />
      <Button
        icon={Check}
        label={say("doubtsSettle")}
        onClick={() => update(sheet, { mestre: { rever: [] } }, say("changesMade"))}
      />
    </section>
  );
}

function showDoubted(records: DoubtedRecord[]): Promise<undefined> {
  return showDialog((close) => (
    <Dialog title={say("doubtsTitle")} onDismiss={() => close()}>
      <ul class="doubted">
        {records.slice(0, RECORDS_SHOWN).map(({ list, record, doubts }) => (
          <li key={record.anchor}>
            <a href={addressOf(record.anchor ?? "")} onClick={() => close()}>
              {record.text}
            </a>
            <Doubts list={list} doubts={doubts} />
          </li>
        ))}
      </ul>
      {records.length > RECORDS_SHOWN && (
        <p class="hint">{say("andMore", { count: records.length - RECORDS_SHOWN })}</p>
      )}
    </Dialog>
  ));
}

export function DoubtsBanner() {
  const records = useWorld(() => ask("doubted")) ?? [];
  if (records.length === 0) return null;
  return (
    <div class="notice">
      <p>{say("doubtsCount", { count: formatNumber(records.length) })}</p>
      <Button label={say("doubtsShow")} onClick={() => showDoubted(records)} />
    </div>
  );
}
