// The toy bench: the screen on which the player makes a hero or a weapon.

import "./bench.css";

import { type Signal, signal, useSignal, useSignalEffect } from "@preact/signals";
import { LibraryBig, Package } from "lucide";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { Icon } from "../../ui/icon.tsx";
import { complain } from "../../ui/notices.ts";
import { causeOf, fill } from "../../ui/words.ts";
import { forgetLink } from "../address.ts";
import type { BenchOrder } from "../game.ts";
import { madeSlot } from "../models/slots.ts";
import { Menu } from "../screens/menu.tsx";
import { useGame } from "../screens/parts.tsx";
import { choose } from "../toys/looks.ts";
import { shelf } from "../toys/shelf.ts";
import { words } from "../words.ts";
import { Boxed } from "./boxed.tsx";
import { Drawers } from "./drawers.tsx";
import { BenchExhibit } from "./exhibit.ts";
import { IdeaField } from "./idea-field.tsx";
import { ShelfView } from "./shelf-view.tsx";
import { TurntableTools } from "./turntable-tools.tsx";
import { BENCH_KINDS, kindOf, Workpiece } from "./workpiece.ts";

/** A gift is a toy in its box that someone has sent. */
type View = "making" | "shelf" | "boxed" | "gift";

const workpieces = { hero: new Workpiece("hero"), weapon: new Workpiece("weapon") };
const current = signal(workpieces.hero);

export function Bench(): VNode {
  const game = useGame();
  const { models, turntable } = game.view;
  const text = words.value.bench;
  const view = useSignal<View>("making");
  const exhibit = useMemo(() => new BenchExhibit(models.made), []);

  const order = game.benchOrder.value;
  useLayoutEffect(() => {
    if (order) view.value = carryOut(order);
    game.benchOrder.value = undefined;
  }, [order]);
  useLayoutEffect(() => {
    turntable.exhibit = exhibit;
    return () => {
      turntable.exhibit = undefined;
      exhibit.close();
    };
  }, []);
  // Once the player has moved on from a gift, a reload must not bring it back.
  useSignalEffect(() => {
    if (view.value !== "gift") return;
    const { hash } = location;
    return () => {
      if (location.hash === hash) forgetLink("fragment");
    };
  });
  useSignalEffect(() => {
    const { kind, toy, gesture } = current.value;
    // What it plays like does not change its model.
    const slot = madeSlot(`${kind}:`, toy.value.code);
    exhibit.show({ slot, set: models.current.value, isChanging: gesture.value !== undefined });
  });

  const piece = current.value;
  const isBoxed = view.value === "boxed" || view.value === "gift";
  const play = (): void => {
    const toy = piece.keep();
    choose(toy.slot, toy);
    game.closeBench("play");
  };
  const box = (): void => {
    piece.keep();
    [view.value, turntable.angle] = ["boxed", 0];
  };
  const back = (): void => {
    if (view.value === "making" || view.value === "gift") game.closeBench();
    else view.value = "making";
  };
  const actions = (
    <>
      <button type="button" class="button" onClick={back}>
        {words.value.flow.back}
      </button>
      {!isBoxed && (
        <button type="button" class="button on" onClick={box}>
          <Icon of={Package} />
          {text.box}
        </button>
      )}
      <button type="submit" class="button primary">
        {text.play}
      </button>
    </>
  );
  const overlay = !isBoxed && <TurntableTools piece={piece} exhibit={exhibit} />;
  return (
    <div class="bench" data-view={view.value} data-progress={exhibit.progress.value}>
      <Menu actions={actions} overlay={overlay} offersImport={false} onNext={play}>
        {view.value === "making" && <Making piece={piece} view={view} />}
        {view.value === "shelf" && <ShelfView piece={piece} />}
        {isBoxed && (
          <Boxed
            piece={piece}
            exhibit={exhibit}
            isGift={view.value === "gift"}
            onUnbox={() => {
              view.value = "making";
            }}
          />
        )}
      </Menu>
    </div>
  );
}

function carryOut(order: BenchOrder): View {
  if ("slot" in order) {
    current.value = workpieces[kindOf(order.slot)];
    current.value.resumeFor(order.slot);
    return "making";
  }
  const toy = "gift" in order ? order.gift : order.edit;
  try {
    workpieces[kindOf(toy.slot)].take(toy);
    current.value = workpieces[kindOf(toy.slot)];
  } catch (error) {
    complain(fill(words.value.bench.failed, { reason: causeOf(error) }));
  }
  return "gift" in order ? "gift" : "making";
}

function Making({ piece, view }: { piece: Workpiece; view: Signal<View> }): VNode {
  const text = words.value.bench;
  const openShelf = (): void => {
    view.value = "shelf";
  };
  return (
    <>
      <div class="bench-top">
        <p class="eyebrow">{text.name}</p>
        <fieldset class="switch" aria-label={text.kind}>
          {BENCH_KINDS.map((kind) => (
            <label key={kind}>
              <input
                type="radio"
                name="kind"
                checked={piece.kind === kind}
                onChange={() => {
                  current.value = workpieces[kind];
                }}
              />
              {text.kinds[kind]}
            </label>
          ))}
        </fieldset>
        <button type="button" class="button small" onClick={openShelf}>
          <Icon of={LibraryBig} />
          {fill(text.shelf, { count: shelf.value.length })}
        </button>
      </div>
      <h1>{text.titles[piece.kind]}</h1>
      <IdeaField key={piece.kind} piece={piece} />
      <Drawers key={piece.state.recipe.kind + words.value.code} piece={piece} />
    </>
  );
}
