// Small pieces that several screens use.

import { type ComponentChildren, createContext, type RefObject, type VNode } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import type { Game } from "../game.ts";
import type { SlotId } from "../models/slots.ts";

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

/** A click that also works while a thumb is on the stick: a second finger gets no click event. */
export function press(action: () => void): {
  onClick: () => void;
  onPointerUp: (event: PointerEvent) => void;
} {
  return {
    onClick: action,
    onPointerUp: (event) => event.pointerType === "touch" && !event.isPrimary && action(),
  };
}

export function Portrait({ slot }: { slot: SlotId }): VNode {
  const url = useGame().theatre.portraits.urls.value[slot];
  return <span class="portrait">{url && <img src={url} alt="" draggable={false} />}</span>;
}

/** Text from a link or a file, cut to `most` letters. Its direction stays its own. */
export function Quoted({ text, most }: { text: string; most: number }): VNode {
  const letters = [...text.slice(0, most * 2 + 1)];
  return <bdi>{letters.length > most ? `${letters.slice(0, most).join("")}…` : text}</bdi>;
}

const ICONS = {
  sound: "M4 9.5v5h3.5l5 4v-13l-5 4zM16 9a4.5 4.5 0 0 1 0 6M18.5 6a8.5 8.5 0 0 1 0 12",
  muted: "M4 9.5v5h3.5l5 4v-13l-5 4zM16.5 9.5l5 5M21.5 9.5l-5 5",
  settings: "M4 7h9M19 7h1M4 17h1M11 17h9M16 4a3 3 0 1 0 .01 0M8 14a3 3 0 1 0 .01 0",
  pause: "M8.5 5v14M15.5 5v14",
  play: "M8 5.5v13l10.5-6.5z",
  swap: "M4 8h15l-4-4M20 16H5l4 4",
  close: "M6 6l12 12M18 6L6 18",
  heart: "M12 20C2 13 2 5 8 5c2 0 3.3 1.2 4 2.6C12.7 6.2 14 5 16 5c6 0 6 8-4 15z",
  outside: "M8 16L17 7M9 7h8v8",
};

export function Icon({ name }: { name: keyof typeof ICONS }): VNode {
  return (
    <svg class={`icon ${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

/** A modal that is open for as long as it is rendered. */
export function Modal(props: {
  label: string;
  wide?: boolean;
  onClose: () => void;
  children: ComponentChildren;
}): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => {
      dialog.current?.close();
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <dialog
      ref={dialog}
      class={props.wide ? "card modal wide" : "card modal"}
      aria-label={props.label}
      onClose={props.onClose}
    >
      {props.children}
    </dialog>
  );
}
