// Starts the engine that is inlined in the page, on the game that is written beside it.

import type { Cartridge } from "../generated/types/evolve/Cartridge.ts";
import init from "../generated/wasm/player.js";
import { part, write } from "./hud.ts";
import { Session } from "./session.ts";

/** After a stall the game slows down, rather than jump ahead into a wall. */
const LONGEST_FRAME = 0.1;

async function start() {
  const engine = Uint8Array.from(atob(part("engine").textContent), (it) => it.charCodeAt(0));
  await init({ module_or_path: engine });
  const game: Cartridge = JSON.parse(part("cartridge").textContent);
  const session = new Session(game, part("view") as HTMLCanvasElement);
  let last: number | undefined;
  requestAnimationFrame(function frame(now) {
    session.frame(Math.min(LONGEST_FRAME, (now - (last ?? now)) / 1000));
    last = now;
    requestAnimationFrame(frame);
  });
}

start().catch((error: unknown) => {
  write("fault", `This game could not start (${error}). Try a newer browser, or a fresh copy.`);
  reportError(error);
});
