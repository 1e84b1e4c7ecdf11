// Puts the game together and starts its clock.

import { effect } from "@preact/signals";
import { render } from "preact";
import { announce, complain } from "../ui/notices.ts";
import { battleMode } from "./battle-mode.ts";
import { acceptDrops } from "./files.ts";
import { Game } from "./game.ts";
import { device } from "./input/controls.ts";
import { followAddress } from "./navigation.ts";
import { loadout } from "./saved.ts";
import { GameView } from "./scene/game-view.ts";
import { Screens } from "./screens/screens.tsx";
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
    const next = battleMode.value;
    const quests = [game.run.value?.quest, next.kind === "quest" ? next.quest : undefined];
    view.foes = quests.flatMap((quest) => (quest?.foe ? (`enemy:${quest.foe.toy}` as const) : []));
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
