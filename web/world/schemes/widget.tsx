// The dashboard's look at the antagonists, and its offer to a world that has none.

import { BookOpenText, VenetianMask } from "lucide";
import { Button, Icon } from "../../ui/icon.tsx";
import { useWorld } from "../components/hooks.ts";
import { Link } from "../components/prose.tsx";
import { ask } from "../engine/client.ts";
import { attempt } from "../notices.ts";
import { go } from "../route.ts";
import { announceEdit, edit, forPlayers, worldAddress, worldId } from "../session.ts";
import { settings, updateSettings } from "../store/settings.ts";
import { say } from "../words.ts";
import { StepClock } from "./clock.tsx";

function addAntagonists(): Promise<void> {
  return attempt(async () => {
    await edit({ op: "add_antagonists" });
    go(worldAddress("tramas"));
    announceEdit(say("antagonistsAdded"));
  });
}

function useLacksAntagonists(): boolean {
  return Boolean(useWorld(() => ask("lacksAntagonists"))) && !forPlayers.value;
}

const hasDeclined = () => settings.value.withoutAntagonists.includes(worldId.value ?? "");

export function AntagonistsOffer() {
  if (!useLacksAntagonists() || hasDeclined()) return null;
  const withoutAntagonists = [...settings.value.withoutAntagonists, worldId.value ?? ""];
  return (
    <section class="card bring" aria-label={say("noAntagonists")}>
      <div>
        <h2>{say("noAntagonists")}</h2>
        <p class="hint">{say("noAntagonistsAbout")}</p>
      </div>
      <Button
        label={say("noAntagonistsThanks")}
        kind="quiet"
        onClick={() => updateSettings({ withoutAntagonists })}
      />
      <Button
        icon={VenetianMask}
        label={say("addAntagonists")}
        kind="primary"
        onClick={addAntagonists}
      />
    </section>
  );
}

export function SchemesWidget() {
  const threats = useWorld(() => ask("threats"));
  const isOffered = useLacksAntagonists() && hasDeclined();
  return (
    <>
      {threats?.length === 0 && (
        <p class="hint">{say(forPlayers.value ? "schemesForPlayers" : "noneNow")}</p>
      )}
      <ul class="threats">
        {threats?.map(({ scheme, villain, plan, clock }) => (
          <li key={scheme.anchor}>
            <p>
              <b>
                <Link to={scheme} />
              </b>
              {villain && ` · ${villain.text}`}
            </p>
            <p class="plan">{plan}</p>
            <StepClock clock={clock} />
          </li>
        ))}
      </ul>
      <div class="tools">
        {isOffered && (
          <Button icon={VenetianMask} label={say("addAntagonists")} onClick={addAntagonists} />
        )}
        <a class="button" href={worldAddress("chronicle")}>
          <Icon of={BookOpenText} /> {say("previously")}
        </a>
      </div>
    </>
  );
}
