// Follows links, and makes the browser's Back and Forward move between the game's screens.

import { effect } from "@preact/signals";
import { amendEntry, entry } from "./address.ts";
import { type Game, type Screen, STEPS } from "./game.ts";
import { followLink } from "./link.ts";

function placeOf(screen: Screen): string {
  return [...STEPS, "bench"].find((place) => place === screen) ?? "run";
}

export function followAddress(game: Game): void {
  const follow = async (): Promise<void> => {
    await followLink(game);
    amendEntry({ place: placeOf(game.screen.peek()) });
  };
  const record = (): void => {
    const [{ place }, now] = [entry(), placeOf(game.screen.value)];
    if (place && place !== now) history.pushState({ ...entry(), place: now }, "");
  };
  amendEntry({ place: undefined });
  void follow();
  effect(record);

  addEventListener("hashchange", () => entry().place || void follow());
  addEventListener("popstate", () => {
    const { place } = entry();
    if (!place) return;
    const step = STEPS.find((step) => step === place);
    // A swipe from the screen's edge is Back too, and must not cost a battle.
    if (game.inPlay()) game.pause();
    else if (game.run.peek()?.isEndless && game.screen.peek() === "paused") game.endRun();
    else if (step) game.goTo(step);
    else if (place === "bench") game.openBench();
    else game.returnToRun();
    if (place !== "run") record();
    else amendEntry({ place: placeOf(game.screen.peek()) });
  });
  addEventListener("beforeunload", (event) => {
    if (game.run.peek()?.isEndless) event.preventDefault();
  });
}
