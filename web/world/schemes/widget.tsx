// The dashboard's look at the antagonists.

import { BookOpenText } from "lucide";
import { Icon } from "../../ui/icon.tsx";
import { useWorld } from "../components/hooks.ts";
import { Link } from "../components/prose.tsx";
import { ask } from "../engine/client.ts";
import { forPlayers, worldAddress } from "../session.ts";
import { say } from "../words.ts";
import { StepClock } from "./clock.tsx";

export function SchemesWidget() {
  const threats = useWorld(() => ask("threats"));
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
        <a class="button" href={worldAddress("chronicle")}>
          <Icon of={BookOpenText} /> {say("previously")}
        </a>
      </div>
    </>
  );
}
