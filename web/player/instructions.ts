// Says how a game is controlled: what each button is called, and which key works it.

import type { Cartridge } from "../generated/types/evolve/Cartridge.ts";
import { type Bindings, bindingsOf, type PadButton } from "./bindings.ts";
import { type Language, WORDS } from "./words.ts";

export function labelOf(button: PadButton, game: Cartridge, language: Language): string {
  const own = game[language].buttons[["main", "other"].indexOf(button)];
  return own?.trim() || WORDS[language][button];
}

export function keyOf(button: PadButton, bindings: Bindings, language: Language): string {
  if (button !== "main") return "X";
  return bindings.isPointerGame ? "Enter" : WORDS[language].space;
}

export function howToPlay(game: Cartridge, language: Language): string {
  const [words, bindings] = [WORDS[language], bindingsOf(game)];
  const { buttons, isPointerGame, point } = bindings;
  const has = (button: PadButton) => buttons.includes(button);
  const isTapless = game.controls === "tap" && has("main");
  const steers = has("left") || has("up");
  const named = (["main", "other"] as const).filter(has).map((button) => {
    const key = keyOf(button, bindings, language);
    const held = button === "main" && game.inputs.hold ? ` (${words.holdable})` : "";
    return `${labelOf(button, game, language)}: ${key}${held}.`;
  });
  return [
    !isTapless && words.how[game.controls],
    game.inputs.hold && !has("main") && words.hold,
    steers && game.controls !== "walk" && (isPointerGame ? words.steerKeys : words.steerArrows),
    ...named,
    point.length > 0 && !isPointerGame && words.point,
  ]
    .filter(Boolean)
    .join(" ");
}
