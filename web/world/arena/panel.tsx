// The arena on a record: a quest's ways to be fought, and an event's link to its battle.

import { BadgeCheck, Clapperboard, FileUp, Gamepad2, Send } from "lucide";
import { Button, FileButton, Icon } from "../../ui/icon.tsx";
import type { Sheet } from "../engine/types.ts";
import { attempt } from "../notices.ts";
import { isHosted } from "../release.ts";
import { within } from "../session.ts";
import { say } from "../words.ts";

/** The world whose quest this tab sent to the arena. */
export const FIGHTING = "worldforge.fighting";

/** The last battle verified for each quest, by the quest's address, until the page is closed. */
export const verified = new Map<string, string>();

const leave = () => import("./leave.tsx");

/** A quest that has expired is no longer fought, but takes a replay that comes late. */
export function InTheArena({ quest, isOpen }: { quest: string; isOpen: boolean }) {
  const waiting = verified.get(within("missoes", quest));
  return (
    <section>
      <h3>{say("inTheArena")}</h3>
      <p class="hint">{say(!isOpen ? "arenaLate" : isHosted ? "arenaAbout" : "arenaAway")}</p>
      <div class="tools">
        {waiting && (
          <a class="button primary" href={within("battle", waiting)}>
            <Icon of={BadgeCheck} /> {say("battleWaiting")}
          </a>
        )}
        {isHosted && isOpen && (
          <>
            <Button
              icon={Gamepad2}
              label={say("fightIt")}
              kind={waiting ? undefined : "primary"}
              onClick={() => attempt(async () => (await leave()).fight(quest))}
            />
            <Button
              icon={Send}
              label={say("sendToPlayer")}
              onClick={() => attempt(async () => (await leave()).invite(quest))}
            />
          </>
        )}
        <FileButton
          icon={FileUp}
          label={say("openReplay")}
          accept=".json,application/json"
          onFile={(file) =>
            attempt(async () => (await leave()).receive(quest, file), `${file.name}:`)
          }
        />
      </div>
    </section>
  );
}

export function Watch({ token }: { token: string }) {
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

/** Only an event that records a battle has one. */
export function replayOf({ list, fields }: Sheet): string | undefined {
  return list === "eventos" ? Object(fields.batalha_arena).replay : undefined;
}
