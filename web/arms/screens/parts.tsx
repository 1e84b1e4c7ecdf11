// Small pieces that several screens use.

import { createContext, type RefObject, type VNode } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import type { Game } from "../game.ts";
import type { SlotId } from "../models/slots.ts";
import { lookOf } from "../toys/looks.ts";

export const GameContext = createContext<Game | null>(null);

export function useGame(): Game {
  const game = useContext(GameContext);
  if (!game) throw new Error("a screen is outside <Screens>");
  return game;
}

/** Focuses its element when a screen opens, so that keyboard and gamepad carry on from there. */
export function useFocus<T extends HTMLElement>(): RefObject<T | null> {
  const element = useRef<T>(null);
  useLayoutEffect(() => element.current?.focus({ preventScroll: true, focusVisible: false }), []);
  return element;
}

/** A click that also works with a thumb on the stick. A browser sends none for two fingers. */
export function press(action: () => void): {
  onClick: () => void;
  onPointerUp: (event: PointerEvent) => void;
  onTouchEnd: (event: TouchEvent) => void;
} {
  return {
    onClick: action,
    onPointerUp: (event) => event.pointerType === "touch" && action(),
    // A lone finger would be followed by a click, on whatever is by then beneath it.
    onTouchEnd: (event) => event.cancelable && event.preventDefault(),
  };
}

/** A slot as it is drawn or, if `isBare`, without the made toy that may stand for it. */
export function Portrait({ slot, isBare }: { slot: SlotId; isBare?: boolean }): VNode {
  const url = useGame().view.portraits.urls.value[isBare ? slot : lookOf(slot)];
  return <span class="portrait">{url && <img src={url} alt="" draggable={false} />}</span>;
}

/** Text from a link or a file, cut to `max` characters. It keeps its own writing direction. */
export function Quoted({ text, max }: { text: string; max: number }): VNode {
  const letters = [...text.slice(0, max * 2 + 1)];
  return <bdi>{letters.length > max ? `${letters.slice(0, max).join("")}…` : text}</bdi>;
}
