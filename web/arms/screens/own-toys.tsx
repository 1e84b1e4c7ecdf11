// The menus' ways to the toy bench, and to the toys that were made on it.

import { useSignal } from "@preact/signals";
import { WandSparkles } from "lucide";
import type { ComponentType, VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Icon } from "../../ui/icon.tsx";
import { announce, complain } from "../../ui/notices.ts";
import { causeOf, fill } from "../../ui/words.ts";
import type { Loadout } from "../engine.ts";
import { partOf, slotOf } from "../models/battle-slots.ts";
import { madeSlot } from "../models/slots.ts";
import { loadout } from "../saved.ts";
import { choose, lentToys, wornToys } from "../toys/looks.ts";
import { isSameToy, MAX_NAME_LETTERS, shelf, shelve, type Toy } from "../toys/shelf.ts";
import { words } from "../words.ts";
import { Portrait, Quoted, useGame } from "./parts.tsx";
import { Thumbnail } from "./thumbnail.tsx";

/** The bench's screen, whose code is downloaded when it is first opened. */
export function LazyBench(): VNode {
  const game = useGame();
  const screen = useSignal<{ Bench: ComponentType } | undefined>(undefined);
  useEffect(() => {
    import("../bench/bench.tsx").then(
      (loaded) => {
        screen.value = loaded;
      },
      (error: unknown) => {
        game.closeBench();
        complain(fill(words.value.bench.notOpened, { cause: causeOf(error) }));
      },
    );
  }, []);
  if (screen.value) return <screen.value.Bench />;
  return <p class="card sorry">{words.value.bench.opening}</p>;
}

export function Invitation(): VNode {
  const game = useGame();
  const { invitation, invitationLead } = words.value.bench;
  const open = (): void => game.openBench({ slot: slotOf(loadout.value, "hero") });
  return (
    <button type="button" class="button on invitation" onClick={open}>
      <Icon of={WandSparkles} />
      <b>{invitation}</b> <small>{invitationLead}</small>
    </button>
  );
}

/** The shelf's toys for a part of the loadout, as more of that part's radio buttons. */
export function OwnToys({ part }: { part: keyof Loadout }): VNode | null {
  const chosen = wornToys.value.get(slotOf(loadout.value, part));
  const toys = shelf.value.filter(({ slot }) => partOf(slot) === part);
  if (toys.length === 0) return null;
  return (
    <div class="own-toys">
      {toys.map((toy) => (
        <label key={toy.id} class="tile">
          <input
            type="radio"
            name={part}
            checked={chosen !== undefined && isSameToy(toy, chosen)}
            onChange={() => choose(toy.slot, toy)}
          />
          <Thumbnail slot={toy.slot} code={toy.code} />
          <ToyName toy={toy} />
        </label>
      ))}
    </div>
  );
}

export function ToyName({ toy }: { toy: Toy }): VNode {
  return <Quoted text={toy.name} max={MAX_NAME_LETTERS} />;
}

/** The toys that a challenge was set with. `offersSwap` lets the player's own hero stand in. */
export function RivalToys(props: { toys: Toy[]; offersSwap?: boolean }): VNode | null {
  const { toys, offersSwap } = props;
  const text = words.value.challenge;
  const [first] = toys;
  if (!first) return null;
  const isKept = toys.every((toy) => shelf.value.some((mine) => isSameToy(mine, toy)));
  const keep = (): void => {
    for (const toy of toys) shelve(toy);
    announce(fill(words.value.bench.shelved, { name: toys.map(({ name }) => name).join(" + ") }));
  };
  const mine = shelf.value.find(({ slot, isWorn }) => isWorn && partOf(slot) === "hero");
  const isTheirs = lentToys.value.includes(first);
  const swap = (): void => {
    lentToys.value = isTheirs && mine ? [{ ...mine, slot: slotOf(loadout.value, "hero") }] : toys;
  };
  return (
    <div class="foe rival">
      <Portrait slot={madeSlot(first.slot, first.code)} />
      <p>
        {text.rival}
        {toys.map((toy) => (
          <b key={toy.slot}>
            <ToyName toy={toy} />
          </b>
        ))}
      </p>
      {offersSwap && (mine || !isTheirs) && (
        <button type="button" class="button small" onClick={swap}>
          {isTheirs ? text.useMine : text.useTheirs}
        </button>
      )}
      {!isKept && (
        <button type="button" class="button small" onClick={keep}>
          {text.keep}
        </button>
      )}
    </div>
  );
}
