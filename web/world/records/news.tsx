// What the latest turns changed, with the reason for each line.

import { FastForward, StepForward } from "lucide";
import { useState } from "preact/hooks";
import { Button, Icon } from "../../ui/icon.tsx";
import { useWorld } from "../components/hooks.ts";
import { Link, LinkedText, NameLinks } from "../components/prose.tsx";
import { Trends } from "../components/trends.tsx";
import { TurnDate } from "../days/today.tsx";
import { ask } from "../engine/client.ts";
import type { Headline } from "../engine/types.ts";
import { say, words } from "../words.ts";
import { advance } from "./actions.tsx";

const TOPICS = ["began", "quest", "city", "ended"] as const;

export function TurnControls() {
  const [turns, setTurns] = useState("4");
  return (
    <form
      class="turns"
      onSubmit={(event) => {
        event.preventDefault();
        advance(Number(turns));
      }}
    >
      <Button
        icon={StepForward}
        label={say("advanceOne")}
        kind="primary"
        onClick={() => advance(1)}
      />
      <input
        type="number"
        aria-label={say("turnsToAdvance")}
        min={1}
        max={10_000}
        required
        value={turns}
        onInput={({ currentTarget }) => setTurns(currentTarget.value)}
      />
      <button
        type="submit"
        class="button bare"
        aria-label={say("advanceMany")}
        title={say("advanceMany")}
      >
        <Icon of={FastForward} />
      </button>
    </form>
  );
}

function Line({
  line: { subject, turn, text, effects, trends, reason, causes },
}: {
  line: Headline;
}) {
  return (
    <li>
      <h4>
        <Link to={subject} /> {turn !== null && <TurnDate turn={turn} />}
      </h4>
      {text && (
        <p>
          <LinkedText text={text} />
        </p>
      )}
      <ul class="effects">
        {effects.map((effect) => (
          <li key={effect}>
            <LinkedText text={effect} />
          </li>
        ))}
      </ul>
      {trends.length > 0 && <Trends trends={trends} />}
      <details>
        <summary>{say("why")}</summary>
        {reason && <p>{reason}</p>}
        <ul class="causes">
          {causes.map(({ subject, turn, depth }) => (
            <li key={subject.anchor} style={{ "--depth": depth }}>
              <Link to={subject} /> {turn !== null && <TurnDate turn={turn} />}
            </li>
          ))}
        </ul>
      </details>
    </li>
  );
}

export function TurnNews() {
  const [news, names] =
    useWorld(async () => {
      const news = await ask("news");
      const texts = news?.lines.flatMap(({ text, effects }) => [text, ...effects]) ?? [];
      return [news, await ask("names", texts.join("\n"))] as const;
    }) ?? [];
  const trends = useWorld(() => ask("trends")) ?? [];
  if (news === undefined) return null;
  const span =
    news &&
    say(news.from === news.to ? "newsOfQuest" : "newsOfTurns", { from: news.from, to: news.to });
  return (
    <section class="record digest" aria-label={say("whatChanged")}>
      <header>
        {span && <p class="eyebrow">{span}</p>}
        <h2>{say("whatChanged")}</h2>
      </header>
      {!news && <p class="aloud">{say("noNews")}</p>}
      {news?.lines.length === 0 && <p class="aloud">{say("quietTurn")}</p>}
      {Boolean(news?.left_out) && (
        <p class="hint">{say("newsLeftOut", { count: news?.left_out ?? 0 })}</p>
      )}
      {news && news.missing_lore.length > 0 && (
        <p class="fault">{say("missingLore", { keys: news.missing_lore.join(", ") })}</p>
      )}
      {TOPICS.map((topic) => {
        const lines = news?.lines.filter((line) => line.topic === topic) ?? [];
        return (
          lines.length > 0 && (
            <section key={topic}>
              <h3>{words.value.topics[topic]}</h3>
              <ul class="headlines">
                {lines.map((line) => (
                  <NameLinks
                    key={line.subject.anchor}
                    names={names ?? {}}
                    own={line.subject.anchor ?? ""}
                  >
                    <Line line={line} />
                  </NameLinks>
                ))}
              </ul>
            </section>
          )
        );
      })}
      {trends.length > 0 && (
        <section>
          <h3>{words.value.widgets.trends}</h3>
          <Trends trends={trends} />
        </section>
      )}
    </section>
  );
}
