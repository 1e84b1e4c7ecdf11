// The arena's controls on a record: the ways to fight a quest, and the link to an event's battle.

import { BadgeCheck, Clapperboard, FileUp, Gamepad2, Send } from "lucide";
import { Button, FileButton, Icon } from "../../ui/icon.tsx";
import type { Sheet } from "../engine/types.ts";
import { isHosted } from "../hosting.ts";
import { attempt } from "../notices.ts";
import { worldAddress } from "../session.ts";
import { say } from "../words.ts";
import { verifiedReplays } from "./pending.ts";

const loadActions = () => import("./actions.tsx");

/** A quest that has expired is no longer fought, but takes a replay that comes late. */
export function ArenaPanel({ quest, isOpen }: { quest: string; isOpen: boolean }) {
  const waiting = verifiedReplays.get(worldAddress("missoes", quest));
  return (
    <section>
      <h3>{say("inTheArena")}</h3>
      <p class="hint">{say(!isOpen ? "arenaLate" : isHosted ? "arenaAbout" : "arenaAway")}</p>
      <div class="tools">
        {waiting && (
          <a class="button primary" href={worldAddress("battle", waiting)}>
            <Icon of={BadgeCheck} /> {say("battleWaiting")}
          </a>
        )}
        {isHosted && isOpen && (
          <>
            <Button
              icon={Gamepad2}
              label={say("fightIt")}
              onClick={() => attempt(async () => (await loadActions()).fight(quest))}
            />
            <Button
              icon={Send}
              label={say("sendToPlayer")}
              onClick={() => attempt(async () => (await loadActions()).invite(quest))}
            />
          </>
        )}
        <FileButton
          icon={FileUp}
          label={say("openReplay")}
          accept=".json,application/json"
          onFile={(file) =>
            attempt(async () => (await loadActions()).receive(quest, file), `${file.name}:`)
          }
        />
      </div>
    </section>
  );
}

export function WatchLink({ token }: { token: string }) {
  return (
    isHosted && (
      <a
        class="button"
        href={`../arms/#watch=${encodeURIComponent(token)}`}
        target="_blank"
        rel="noopener"
      >
        <Icon of={Clapperboard} /> {say("watchBattle")}
      </a>
    )
  );
}

/** The replay token of an event that records a battle. */
export function replayOf({ list, fields }: Sheet): string | undefined {
  return list === "eventos" ? Object(fields.batalha_arena).replay : undefined;
}
