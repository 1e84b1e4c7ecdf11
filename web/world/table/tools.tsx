// The table's small tools: what the players just asked for, dice, and quick notes.

import { signal } from "@preact/signals";
import { Beer, BookmarkPlus, RefreshCw, Shield, Store, Swords, UserRound } from "lucide";
import { useState } from "preact/hooks";
import { Button } from "../../ui/icon.tsx";
import { Dialog, showDialog } from "../components/dialog.tsx";
import { useWorld } from "../components/hooks.ts";
import { ask } from "../engine/client.ts";
import { attempt, complain } from "../notices.ts";
import { announceEdit, overview, worldAddress, worldId } from "../session.ts";
import { say } from "../words.ts";
import { type Throw, throwDice } from "./dice.ts";
import { applyEdit } from "./prepare.tsx";
import { TopicView } from "./topic.tsx";
import { addFoes } from "./tracker.tsx";
import type { Improvised, Wanted } from "./types.ts";

const WANTED = {
  tavern: [Beer, "aTavern"],
  shop: [Store, "aShop"],
  guard: [Shield, "aGuard"],
  name: [UserRound, "aName"],
} as const;
const DICE = ["d4", "d6", "d8", "d10", "d12", "d20", "d100"];
const THROWS_SHOWN = 4;

/** The variant that was last shown of each kind, in each place. */
const variants = new Map<string, number>();
const throws = signal<Throw[]>([]);

/** A tavern or a shop is found again where it was left. A guard or a name is new each time. */
function improvise(wanted: Wanted, isAnother: boolean): Promise<Improvised> {
  const key = `${worldId.value} ${overview.value?.today.place} ${wanted}`;
  const isNew = isAnother || wanted === "guard" || wanted === "name";
  const last = variants.get(key);
  const variant = last === undefined ? 0 : last + Number(isNew);
  variants.set(key, variant);
  return ask("improvise", wanted, variant);
}

function ImprovisedDialog(props: { wanted: Wanted; first: Improvised; close(): void }) {
  const { wanted, close } = props;
  const [{ topics, foes, keepsake }, setMade] = useState(props.first);
  async function keep() {
    await applyEdit(() => ask("keepImprovised", keepsake));
    close();
    announceEdit(say("keptAsRecords"));
    // Asked for again, this one would be kept twice. A tavern is now one of the city's own.
    if (wanted === "shop") await improvise(wanted, true);
  }
  return (
    <Dialog title={say(WANTED[wanted][1])} kind="wide" onDismiss={close}>
      {topics.map((topic) => (
        <TopicView key={topic.title} topic={{ ...topic, record: null }}>
          {topic.fights.length > 0 && (
            <Button
              icon={Swords}
              label={say("trackFoes")}
              onClick={() => {
                addFoes(topic.fights, foes);
                close();
              }}
            />
          )}
        </TopicView>
      ))}
      <footer>
        <Button
          icon={RefreshCw}
          label={say("anotherOne")}
          repeats
          onClick={() => attempt(async () => setMade(await improvise(wanted, true)))}
        />
        <Button
          icon={BookmarkPlus}
          label={say("keepAsRecords")}
          kind="primary"
          onClick={() => attempt(keep)}
        />
      </footer>
    </Dialog>
  );
}

export function OneTap() {
  async function show(wanted: Wanted) {
    const first = await improvise(wanted, false);
    await showDialog((close) => (
      <ImprovisedDialog wanted={wanted} first={first} close={() => close()} />
    ));
  }
  return (
    <div class="tools even">
      {Object.entries(WANTED).map(([wanted, [icon, label]]) => (
        <Button
          key={wanted}
          icon={icon}
          label={say(label)}
          onClick={() => attempt(() => show(wanted as Wanted))}
        />
      ))}
    </div>
  );
}

function roll(dice: string): void {
  const made = throwDice(dice);
  if (made) throws.value = [made, ...throws.value].slice(0, THROWS_SHOWN);
  else complain(say("notDiceToRoll"));
}

export function DiceTray() {
  return (
    <section class="dice" aria-label={say("diceTray")}>
      <div class="tools even">
        {DICE.map((dice) => (
          <Button key={dice} label={dice} repeats onClick={() => roll(dice)} />
        ))}
      </div>
      <form
        class="joined"
        onSubmit={(event) => {
          event.preventDefault();
          roll(String(new FormData(event.currentTarget).get("dice")));
        }}
      >
        <input
          name="dice"
          required
          aria-label={say("diceTray")}
          placeholder="2d6+3"
          autocomplete="off"
          autocapitalize="off"
        />
        <button type="submit" class="button" data-repeats="">
          {say("rollDice")}
        </button>
        <ol aria-live="polite">
          {throws.value.map(({ dice, terms, total }, index) => (
            <li key={index}>
              <b>{total}</b>{" "}
              <small>
                {index === 0 && terms.length > 1 ? `${dice}: ${terms.join(", ")}` : dice}
              </small>
            </li>
          ))}
        </ol>
      </form>
    </section>
  );
}

export function QuickNotes() {
  const [id, text] = useWorld(() => ask("tableNotes")) ?? [];
  async function jot(form: HTMLFormElement) {
    const line = String(new FormData(form).get("note"));
    await applyEdit(() => ask("jot", line));
    form.reset();
  }
  return (
    <section class="jottings" aria-label={say("quickNotes")}>
      <h2>
        {id ? (
          <a href={worldAddress("notas_campanha", id)}>{say("quickNotes")}</a>
        ) : (
          say("quickNotes")
        )}
      </h2>
      {text && <p>{text}</p>}
      <form
        class="joined"
        onSubmit={(event) => {
          event.preventDefault();
          const form = event.currentTarget;
          attempt(() => jot(form));
        }}
      >
        <input
          name="note"
          required
          pattern=".*\S.*"
          aria-label={say("aQuickNote")}
          placeholder={say("aQuickNote")}
          autocomplete="off"
        />
        <button type="submit" class="button">
          {say("jotIt")}
        </button>
      </form>
    </section>
  );
}
