// "Fill in the rest": what it would add, the button that asks, and its offer on the dashboard.

import { WandSparkles } from "lucide";
import type { Listed } from "../../generated/types/world/Listed.ts";
import { Button, Icon } from "../../ui/icon.tsx";
import { choose } from "../components/dialog.tsx";
import { useWorld } from "../components/hooks.ts";
import { ask } from "../engine/client.ts";
import { announce, attempt } from "../notices.ts";
import { KINDS } from "../records/kinds.ts";
import { announceEdit, edit, forPlayers, worldId } from "../session.ts";
import { settings, updateSettings } from "../store/settings.ts";
import { formatNumber, say, sayCount, words } from "../words.ts";
import "./fill.css";

function Lists({ title, lists }: { title: string; lists: Listed[] }) {
  return (
    lists.length > 0 && (
      <section class="filling" aria-label={title}>
        <h3>{title}</h3>
        <ul>
          {lists.map(({ list, count, names }) => (
            <li key={list}>
              <b>
                <Icon of={KINDS[list].icon} /> {words.value.lists[list]}: {formatNumber(count)}
              </b>
              {names.length > 0 && (
                <small>
                  {names.join(", ")}
                  {count > names.length && "…"}
                </small>
              )}
            </li>
          ))}
        </ul>
      </section>
    )
  );
}

function fill(): Promise<void> {
  return attempt(async () => {
    const { added, used, left_alone } = await ask("filling");
    if (added.length === 0) return announce(say("nothingToFill"));
    const count = added.reduce((sum, it) => sum + it.count, 0);
    const preview = (
      <>
        <p class="hint">{say("fillAbout")}</p>
        <Lists title={say("fillAdds")} lists={added} />
        <Lists title={say("fillUses")} lists={used} />
        <Lists title={say("fillLeaves")} lists={left_alone} />
      </>
    );
    const accept = { value: true, label: sayCount("addRecords", count) };
    if (!(await choose(say("fill"), preview, [accept]))) return;
    await edit({ op: "fill" });
    announceEdit(sayCount("filled", count));
  });
}

export function FillButton() {
  return <Button icon={WandSparkles} label={say("fill")} onClick={fill} />;
}

/** Shown in a world that has cities but no antagonists, as one that was typed or imported has. */
export function FillOffer() {
  const lacksAntagonists = useWorld(() => ask("lacksAntagonists"));
  const id = worldId.value ?? "";
  const { declinedFill } = settings.value;
  if (!lacksAntagonists || forPlayers.value || declinedFill.includes(id)) return null;
  return (
    <section class="card bring" aria-label={say("fillOffer")}>
      <div>
        <h2>{say("fillOffer")}</h2>
        <p class="hint">{say("fillOfferAbout")}</p>
      </div>
      <Button
        label={say("fillDeclined")}
        kind="quiet"
        onClick={() => updateSettings({ declinedFill: [...declinedFill, id] })}
      />
      <Button icon={WandSparkles} label={say("seeFilling")} kind="primary" onClick={fill} />
    </section>
  );
}
