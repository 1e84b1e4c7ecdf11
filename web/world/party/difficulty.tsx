// On a quest: how hard its monsters would be for the party as it stands.

import { Swords } from "lucide";
import { Button } from "../../ui/icon.tsx";
import { useWorld } from "../components/hooks.ts";
import { ask, Refusal } from "../engine/client.ts";
import type { Encounter } from "../engine/types.ts";
import { go } from "../route.ts";
import { worldAddress } from "../session.ts";
import { say, words } from "../words.ts";
import { Chances } from "./stats.tsx";

/** The odds of an encounter, or the engine's reason why it has none. */
export function oddsOf(encounter: Encounter) {
  return ask("odds", encounter).catch((error) => {
    if (error instanceof Refusal) return error.message;
    throw error;
  });
}

interface DifficultyProps {
  quest: string;
  threat: string;
  /**
   * The flag in the quest's record, shown until the engine answers. A locked quest never has it.
   */
  isBeaten: boolean;
}

export function Difficulty({ quest, threat, isBeaten: isMarked }: DifficultyProps) {
  const found = useWorld(async () => {
    const encounter = await ask("encounter", quest);
    const [odds, wiser] = [await oddsOf(encounter), await oddsOf({ ...encounter, weakness: true })];
    return { band: encounter.foes[0], odds, wiser, isBeaten: await ask("isBeaten", quest) };
  }, [quest]);
  const { band, odds, wiser, isBeaten = isMarked } = found ?? {};
  return (
    <section>
      <header>
        <h3>{say("forThisParty")}</h3>
        <Button
          icon={Swords}
          label={say(isBeaten ? "fightAgain" : "runFight")}
          onClick={() => go(worldAddress("fight", quest))}
        />
      </header>
      {isBeaten && <p>{say("alreadyBeaten")}</p>}
      {typeof odds === "string" && <p class="hint">{odds}</p>}
      {!isBeaten && typeof odds === "object" && typeof wiser === "object" && band && (
        <>
          <Chances odds={odds} />
          <p class="hint">
            {say("oddsAbout", {
              foes: `${band.count} × ${threat}${band.chief ? ` (${say("chief").toLowerCase()})` : ""}`,
              trials: odds.trials,
              verdict: words.value.verdicts[wiser.verdict].toLowerCase(),
              won: wiser.won,
            })}
          </p>
        </>
      )}
    </section>
  );
}
