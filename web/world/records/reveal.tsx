// Shows what players know of a record, with the buttons that reveal more.

import { Castle, Eye, EyeOff, UsersRound } from "lucide";
import { Button, Icon } from "../../ui/icon.tsx";
import { confirmed } from "../components/dialog.tsx";
import { useWorld } from "../components/hooks.ts";
import { ask } from "../engine/client.ts";
import type { Query, RecordId, Reveal, Sheet } from "../engine/types.ts";
import { attempt } from "../notices.ts";
import { announceEdit, edit } from "../session.ts";
import { formatNumber, say } from "../words.ts";
import { update } from "./actions.tsx";
import { fieldName } from "./kinds.ts";

const STANDINGS = {
  known: "standingKnown",
  unknown: "standingUnknown",
  hidden: "standingHidden",
  hiddenWithAnother: "standingHiddenWithAnother",
} as const;

function reveal(what: Reveal): Promise<void> {
  return attempt(async () => {
    await edit({ op: "reveal", what });
    announceEdit(say("revealedToPlayers"));
  });
}

export async function revealAll(): Promise<void> {
  if (await confirmed(say("revealAll"), <p>{say("revealAllAbout")}</p>, say("reveal")))
    await reveal("all");
}

export function RevealButton({ record, title }: { record: RecordId; title: string }) {
  return (
    <Button
      icon={Eye}
      label={say("revealNamed", { name: title })}
      bare
      kind="quiet"
      onClick={() => reveal({ records: [record] })}
    />
  );
}

/** Reveals all that a list's search and filters find. */
export function RevealFound({ query }: { query: Partial<Query> }) {
  const asked = JSON.stringify(query);
  const found = useWorld(async () => ({ asked, records: await ask("unknown", query) }), [asked]);
  if (!found?.records.length) return null;
  return (
    <Button
      icon={Eye}
      label={say("revealFound", { count: formatNumber(found.records.length) })}
      kind="quiet"
      disabled={found.asked !== asked}
      onClick={() => reveal({ records: found.records })}
    />
  );
}

export function Knowledge({ sheet }: { sheet: Sheet }) {
  const { list, id, knowledge, marks } = sheet;
  if (!knowledge || list === "rotas") return null;
  const { known, hidden, fields } = knowledge;
  const record = { list, id };
  const forget = (mestre: object) => update(sheet, { mestre }, say("unrevealed"));
  const standing = marks.oculto
    ? "hidden"
    : hidden
      ? "hiddenWithAnother"
      : known
        ? "known"
        : "unknown";
  return (
    <section class={`knowledge ${standing}`} aria-label={say("playersKnow")}>
      <p>
        <Icon of={hidden ? EyeOff : UsersRound} /> {say(STANDINGS[standing])}
      </p>
      {!hidden && (
        <div class="tools">
          <Button
            icon={known ? undefined : Eye}
            label={say(known ? "unreveal" : "reveal")}
            kind={known ? "quiet" : undefined}
            onClick={() =>
              known
                ? forget({ revelado: false, campos_revelados: [] })
                : reveal({ records: [record] })
            }
          />
          {list === "cidades" && (
            <Button
              icon={Castle}
              label={say("revealTown")}
              onClick={() => reveal({ towns: [id] })}
            />
          )}
          {fields.map(({ key, known }) => (
            <Button
              key={key}
              icon={known ? Eye : EyeOff}
              label={fieldName(list, key)}
              kind="quiet"
              pressed={known}
              onClick={() =>
                known
                  ? forget({ campos_revelados: marks.campos_revelados?.filter((it) => it !== key) })
                  : reveal({ field: { record, field: key } })
              }
            />
          ))}
        </div>
      )}
    </section>
  );
}
