// The menus' cards about a battle: its quest, challenge or date, and its mod.

import type { ComponentChildren, VNode } from "preact";
import { fillPlural } from "../../ui/plural.ts";
import { fill } from "../../ui/words.ts";
import { battleMode, type Challenge, dateOf, nextMod } from "../battle-mode.ts";
import type { Loadout, Quest } from "../engine.ts";
import { chooseMod, leaveLinkedMod, removeMod } from "../files.ts";
import { returnToWorld } from "../link.ts";
import { type Mod, tintOf, translated } from "../mods.ts";
import { dailyBook } from "../personal-bests.ts";
import { books, loadout } from "../saved.ts";
import { type Foe, lookOfFoe } from "../toys/looks.ts";
import { count, describe, words } from "../words.ts";
import { MissionTerms } from "./mission.tsx";
import { RivalToys } from "./own-toys.tsx";
import { Portrait, Quoted, useGame } from "./parts.tsx";

/** The cards for the next battle. */
export function Briefing(): VNode {
  const game = useGame();
  const [next, mod] = [battleMode.value, nextMod.value];
  const { daily, challenge, mods, quest } = words.value;
  const isSent = next.kind === "quest" && next.back;
  const leave = (label: string): VNode => (
    <Dismiss label={label} onClick={() => (isSent ? returnToWorld() : game.returnToFreePlay())} />
  );
  const best = books.value[dailyBook(Date.now())]?.defeated;
  return (
    <>
      {next.kind === "quest" && <QuestCard quest={next.quest}>{leave(quest.leave)}</QuestCard>}
      {next.kind === "daily" && (
        <BriefingCard label={daily.name} detail={dateOf(Date.now())} action={leave(daily.leave)}>
          <h2>{best === undefined ? daily.unplayed : fill(daily.best, { count: count(best) })}</h2>
          <p>{daily.lead}</p>
        </BriefingCard>
      )}
      {next.kind === "challenge" && (
        <BriefingCard label={challenge.name} action={leave(challenge.leave)}>
          <h2>{fill(challenge.beat, { count: count(next.beat) })}</h2>
          <p>
            {next.endless ? challenge.endlessLead : challenge.lead}{" "}
            {otherLoadout(next, loadout.value)}
          </p>
          <RivalToys toys={next.toys} offersSwap />
        </BriefingCard>
      )}
      {mod && (
        <ModCard mod={mod} detail={next.mod ? mods.fromLink : mods.kept}>
          {!next.mod && <Dismiss label={mods.remove} onClick={removeMod} />}
          {next.kind === "free" && next.mod && (
            <>
              <Dismiss label={mods.useMine} onClick={leaveLinkedMod} />
              <Dismiss label={mods.keep} onClick={() => chooseMod(game, mod.source)} />
            </>
          )}
        </ModCard>
      )}
    </>
  );
}

/** A sentence, if this is not the loadout that the challenge was set with. */
export function otherLoadout({ loadout: theirs }: Challenge, ours: Loadout): string {
  const ids = Object.values(theirs);
  if (Object.values(ours).every((id) => ids.includes(id))) return "";
  const toys = ids.map((id) => describe(id).name).join(" + ");
  return fill(words.value.challenge.otherLoadout, { toys });
}

export function BriefingCard(props: {
  label: string;
  detail?: ComponentChildren;
  action?: ComponentChildren;
  children: ComponentChildren;
}): VNode {
  return (
    <section class="terms" aria-label={props.label}>
      <header>
        <p class="eyebrow">{props.label}</p>
        <p class="detail">{props.detail}</p>
        {props.action}
      </header>
      {props.children}
    </section>
  );
}

function Dismiss({ label, onClick }: { label: string; onClick: () => void }): VNode {
  return (
    <button type="button" class="button small" onClick={onClick}>
      {label}
    </button>
  );
}

export function QuestCard(props: { quest: Quest; children?: ComponentChildren }): VNode {
  const { name, world, level, stakes, foe, mission } = props.quest;
  const text = words.value.quest;
  const detail = (
    <>
      {fill(text.level, { level })} · <Quoted text={world} max={60} />
    </>
  );
  return (
    <BriefingCard label={text.name} detail={detail} action={props.children}>
      <h2>
        <Quoted text={name} max={120} />
      </h2>
      <p>
        <Quoted text={stakes} max={500} />
      </p>
      {mission && <MissionTerms mission={mission} />}
      {foe && (
        <div class="foe">
          <Portrait slot={lookOfFoe(foe)} />
          <p>
            <b>
              <Quoted text={foe.name || text.unknownFoe} max={60} />
            </b>
            {roleOf(foe, mission !== undefined)}
          </p>
        </div>
      )}
    </BriefingCard>
  );
}

/** How a quest's foe comes into the battle. */
function roleOf({ toy, chief, look }: Foe, hasMission: boolean): string {
  const { quest } = words.value;
  if (look) return chief ? quest.monsterChief : quest.monsterHorde;
  return fill(chief && !hasMission ? quest.chief : quest.foe, { toy: describe(toy).name });
}

/** Describes each of a mod's mechanics or, given `fired`, says how often each one fired. */
export function ModCard(props: {
  mod: Mod;
  detail?: string;
  fired?: number[];
  children?: ComponentChildren;
}): VNode {
  const { fired } = props;
  const mod = translated(props.mod);
  const { mods } = words.value;
  return (
    <BriefingCard label={mods.name} detail={props.detail} action={props.children}>
      <h2>
        <Quoted text={mod.name} max={80} />
      </h2>
      <dl class="mechanics">
        {mod.mechanics.map(({ name, description }, index) => (
          <div key={name} style={{ "--tint": tintOf(index) }}>
            <dt lang={mod.language}>{name}</dt>
            {fired ? (
              <dd class="fired">{timesFired(fired[index] ?? 0)}</dd>
            ) : (
              <dd lang={mod.language}>
                <Quoted text={description} max={1000} />
              </dd>
            )}
          </div>
        ))}
      </dl>
      {!fired && words.value.code !== mod.language && <p class="aside">{mods.inEnglish}</p>}
    </BriefingCard>
  );
}

function timesFired(times: number): string {
  const { code, mods } = words.value;
  return times === 0 ? mods.never : fillPlural(code, mods.fired, times);
}
