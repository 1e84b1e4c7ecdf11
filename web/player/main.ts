// Starts the engine that is inlined in the page, and runs the game that is stored beside it.

import type { Cartridge } from "../generated/types/evolve/Cartridge.ts";
import init from "../generated/wasm/player.js";
import { byId, setText } from "./dom.ts";
import { Session } from "./session.ts";

/**
 * The most seconds that one frame advances. After a stall the game slows down instead of jumping
 * ahead.
 */
const MAX_FRAME_SECONDS = 0.1;

async function start() {
  const engine = Uint8Array.from(atob(byId("engine").textContent), (it) => it.charCodeAt(0));
  await init({ module_or_path: engine });
  const game: Cartridge = JSON.parse(byId("cartridge").textContent);
  const session = new Session(game, byId<HTMLCanvasElement>("view"));
  let last: number | undefined;
  requestAnimationFrame(function frame(now) {
    session.frame(Math.min(MAX_FRAME_SECONDS, (now - (last ?? now)) / 1000));
    last = now;
    requestAnimationFrame(frame);
  });
}

start().catch((error: unknown) => {
  setText("fault", `This game could not start (${error}). Try a newer browser, or a fresh copy.`);
  reportError(error);
});
