// Verifies a battle's replay, shows what it would change, and records it if the user accepts.

import { ArrowLeft, BadgeCheck } from "lucide";
import { Icon } from "../../ui/icon.tsx";
import { useWorld } from "../components/hooks.ts";
import { NameLinks } from "../components/prose.tsx";
import { ask, Refusal } from "../engine/client.ts";
import type { EndingOption, Sheet, Verdict } from "../engine/types.ts";
import { attempt } from "../notices.ts";
import { LIST_OVERVIEW } from "../records/actions.tsx";
import { EndingCard } from "../records/endings.tsx";
import { address, redirect } from "../route.ts";
import { announceEdit, editFrom, worldAddress, worldId } from "../session.ts";
import { cards } from "../store/library.ts";
import { formatNumber, say } from "../words.ts";
import { WatchLink } from "./panel.tsx";
import { verifiedReplays } from "./pending.ts";
import "../style/arena.css";

export function BattleScreen({ token }: { token: string }) {
  const found = useWorld(async () => {
    try {
      const [verdict] = await ask("judge", token, undefined, 0);
      verifiedReplays.set(worldAddress("missoes", verdict.quest), token);
      return { verdict, sheet: await ask("sheet", "missoes", verdict.quest) };
    } catch (error) {
      if (error instanceof Refusal) return error.message;
      throw error;
    }
  }, [token]);
  if (typeof found === "string") return <Refused token={token} reason={found} />;
  if (!found?.sheet) return <p class="empty">{say("verifying")}</p>;
  return <Result token={token} verdict={found.verdict} sheet={found.sheet} />;
}

function Refused({ token, reason }: { token: string; reason: string }) {
  const others = cards.value.filter(({ id }) => id !== worldId.value);
  return (
    <div class="page narrow">
      <h1>{say("battleRefused")}</h1>
      <section class="card">
        <p role="alert" class="fault">
          {reason}
        </p>
        <p>{say("worldUnchanged")}</p>
        <div class="tools">
          <a class="button" href={worldAddress("missoes")}>
            {say("backToQuests")}
          </a>
          {others.map(({ id, name }) => (
            <a key={id} class="button quiet" href={address("w", id, "battle", token)}>
              {say("tryWorld", { name })}
            </a>
          ))}
        </div>
      </section>
    </div>
  );
}

function Result({ token, verdict, sheet }: { token: string; verdict: Verdict; sheet: Sheet }) {
  const { result, mechanics } = verdict;
  const isWon = result.outcome === "won";
  const offers = sheet.endings.filter(({ ending }) => (ending !== "failed") === isWon);
  const record = ({ ending }: EndingOption) =>
    attempt(async () => {
      const choice = ending === "failed" ? 0 : ending.choice;
      await editFrom(async () => ({ edit: (await ask("judge", token, sheet.id, choice))[1] }));
      verifiedReplays.delete(worldAddress("missoes", sheet.id));
      redirect(worldAddress("eventos", LIST_OVERVIEW));
      announceEdit(say("battleRecorded"));
    });
  const figures = [
    ["battleSeconds", Math.floor(result.seconds)],
    ["battleDefeated", result.defeated],
    ["battleStreak", result.best_streak],
  ] as const;
  return (
    <NameLinks names={sheet.names} own={sheet.entry.anchor}>
      <div class="page narrow battle">
        <header class="heading">
          <div>
            <a class="eyebrow" href={worldAddress("missoes", sheet.id)}>
              <Icon of={ArrowLeft} /> {sheet.entry.title}
            </a>
            <h1>{say(isWon ? "battleWon" : "battleLost")}</h1>
          </div>
          <WatchLink token={token} />
        </header>
        <section class="card">
          <p class="aloud">{verdict.account}</p>
          <dl class="tally">
            {figures.map(([phrase, value]) => (
              <div key={phrase}>
                <dt>{say(phrase)}</dt>
                <dd>{formatNumber(value)}</dd>
              </div>
            ))}
          </dl>
          <p class="hint">
            <Icon of={BadgeCheck} /> {say("battleVerified")}
          </p>
        </section>
        {mechanics.length > 0 && (
          <section class="card">
            <h2>{say("battleMod")}</h2>
            <p class="hint">{say("battleModAbout")}</p>
            {mechanics.map(({ name, says }) => (
              <p key={name} lang="en">
                <b>{name}.</b> {says}
              </p>
            ))}
          </section>
        )}
        <section class="endings">
          <h2>{say(offers.length > 1 ? "battleChoose" : "battleFollows")}</h2>
          {offers.map((offer, index) => (
            <EndingCard key={index} offer={offer} level={3} onChoose={() => record(offer)} />
          ))}
        </section>
      </div>
    </NameLinks>
  );
}
