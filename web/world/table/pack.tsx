// The pack on screen, with a button for whatever can be shown, fought or done.

import { Eye, EyeOff, Footprints, QrCode, ScrollText, Swords } from "lucide";
import { Button } from "../../ui/icon.tsx";
import { ask } from "../engine/client.ts";
import { attempt } from "../notices.ts";
import { announceEdit } from "../session.ts";
import { say } from "../words.ts";
import { revealRoom } from "./map.tsx";
import { applyEdit, prepare, sameParty } from "./prepare.tsx";
import { focus, showCard } from "./stage.tsx";
import { TopicView } from "./topic.tsx";
import { addFoes } from "./tracker.tsx";
import type { Pack, Topic } from "./types.ts";

export function scrollToTopic(id: string): void {
  document.getElementById(id)?.scrollIntoView({ block: "start" });
}

export function PackTopic({ pack, topic, id }: { pack: Pack; topic: Topic; id?: string }) {
  const { record, room, fights } = topic;
  const isRevealed = pack.ticks.some(({ key, is_done }) => key === `room${room}` && is_done);
  const quest = record?.list === "missoes" && record.id !== pack.main ? record.id : undefined;
  return (
    <TopicView topic={topic} id={id} isCurrent={room !== null && room === focus.value.room}>
      {room !== null && (
        <Button
          icon={isRevealed ? EyeOff : Eye}
          label={say(isRevealed ? "coverRoom" : "uncoverRoom")}
          kind="quiet"
          onClick={() => attempt(() => revealRoom(pack.site, room, !isRevealed))}
        />
      )}
      {record && (
        <Button
          icon={QrCode}
          label={say("showToPlayers")}
          kind="quiet"
          onClick={() => attempt(() => showCard(record))}
        />
      )}
      {fights.length > 0 && (
        <Button
          icon={Swords}
          label={say("trackFoes")}
          kind="quiet"
          onClick={() => addFoes(fights, pack.foes)}
        />
      )}
      {quest && (
        <Button
          icon={ScrollText}
          label={say("prepareInstead")}
          kind="quiet"
          onClick={() => attempt(() => prepare({ ...sameParty(pack.evening), quest }))}
        />
      )}
    </TopicView>
  );
}

async function arrive(): Promise<void> {
  await applyEdit(() => ask("played", ["journey"], false));
  announceEdit(say("partyArrived"));
}

export function PackView({ pack }: { pack: Pack }) {
  return (
    <>
      <nav aria-label={say("packContents")}>
        {pack.sections.slice(1).map(({ kind, title }) => (
          <button
            key={kind}
            type="button"
            data-repeats=""
            onClick={() => scrollToTopic(`pack-${kind}`)}
          >
            {title}
          </button>
        ))}
      </nav>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="reading" tabIndex={0}>
        <p class="hint">{pack.subtitle}</p>
        {pack.sections.map(({ kind, title, topics }) => (
          <section key={kind} id={`pack-${kind}`} class={`pack-${kind}`}>
            <h2>{title}</h2>
            {topics.map((topic, index) => (
              <PackTopic
                key={index}
                pack={pack}
                topic={topic}
                id={topic.room ? `room-${topic.room}` : undefined}
              />
            ))}
            {kind === "journey" && (
              <Button icon={Footprints} label={say("theyArrive")} onClick={() => attempt(arrive)} />
            )}
          </section>
        ))}
      </div>
    </>
  );
}
