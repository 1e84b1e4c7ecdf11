// Puts the game together and starts its clock.

import { effect, untracked } from "@preact/signals";
import { render } from "preact";
import { announce, complain } from "../ui/notices.ts";
import { battleMode, nextQuest } from "./battle-mode.ts";
import { acceptDrops } from "./files.ts";
import { Game } from "./game.ts";
import { device } from "./input/controls.ts";
import { carriedSlots } from "./models/battle-slots.ts";
import { madeSlot, type SlotId } from "./models/slots.ts";
import { followAddress } from "./navigation.ts";
import { loadout } from "./saved.ts";
import { GameView } from "./scene/game-view.ts";
import { Screens } from "./screens/screens.tsx";
import { lookOf, lookOfFoe } from "./toys/looks.ts";
import { stayAwakeInBattle } from "./wake-lock.ts";
import { words } from "./words.ts";

export async function start(): Promise<void> {
  const canvas = document.querySelector("canvas");
  const root = document.querySelector("#screens");
  if (!canvas || !root) return;
  effect(() => {
    document.documentElement.dataset.device = device.value;
  });
  addEventListener("pointerdown", ({ pointerType }) => {
    if (pointerType === "touch") device.value = "touch";
  });

  // The mat and the damage numbers are drawn once in this font. If it fails, they use a fallback.
  await document.fonts.load("1em Anton").catch(() => {});
  root.replaceChildren();
  if (!hasWebGl()) {
    render(
      <p class="card sorry" role="alert">
        {words.value.graphics.none}
      </p>,
      root,
    );
    return;
  }
  const view = new GameView(canvas);
  canvas.addEventListener("webglcontextlost", () => complain(words.value.graphics.lost));
  canvas.addEventListener("webglcontextrestored", () => announce(words.value.graphics.restored));

  const game = new Game(view);
  followAddress(game);
  acceptDrops(game);
  effect(() => {
    const guests = guestsOf(game);
    untracked(() => view.setGuests(guests));
  });
  stayAwakeInBattle(game.screen);
  render(<Screens game={game} />, root);
  const preloaded = view.preload(loadout.value);

  if (new URLSearchParams(location.search).has("probe")) {
    const { Probe } = await import("./probe.ts");
    Object.assign(window, { probe: new Probe(game, preloaded) });
    return;
  }
  runClock(game);
  await preloaded;
  // Offline play is a bonus: plain HTTP, a private window or a full disk may refuse it.
  if (import.meta.env.PROD) navigator.serviceWorker?.register("offline.js").catch(() => {});
}

/** The toys of the latest battle and of the next, with a quest's foe and a challenger's toy. */
function guestsOf(game: Game): SlotId[] {
  const [run, next] = [game.run.value, battleMode.value];
  const loadouts = run ? [loadout.value, run.loadout] : [loadout.value];
  const foes = [nextQuest.value, run?.quest].flatMap((quest) => quest?.foe ?? []);
  const rivals = next.kind === "challenge" ? next.toys.slice(0, 1) : [];
  return [
    ...foes.map(lookOfFoe),
    ...rivals.map(({ slot, code }) => madeSlot(slot, code)),
    ...loadouts.flatMap(carriedSlots).map(lookOf),
  ];
}

function runClock(game: Game): void {
  let before: number | undefined;
  const frame = (now: number): void => {
    requestAnimationFrame(frame);
    const elapsed = now - (before ?? now);
    before = now;
    // The menus also load models and take portraits, so their frames say little of a battle's.
    if (game.screen.peek() === "battle") game.view.quality.observe(elapsed);
    game.update(elapsed / 1000);
    game.view.draw(now, game.inPlay());
  };
  requestAnimationFrame(frame);
}

function hasWebGl(): boolean {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}
