// Starts workers that hold the engine, and gives typed calls to them.

import { type Remote, wrap } from "comlink";
import { refusalOf, refuse } from "../refusal.ts";
import type { Player } from "./pool.ts";
import type { Calls } from "./worker.ts";

interface EngineWorker {
  /** Resolves once the engine has loaded, and rejects if it cannot. */
  engine: Promise<Remote<Calls>>;
  /** Rejects if the worker fails outside a call. Comlink would then wait for ever. */
  failure: Promise<never>;
  /** Stops the worker at once. Calls that are under way are never answered. */
  terminate(): void;
}

export function startEngine(): EngineWorker {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const calls = wrap<Calls>(worker);
  const failure = new Promise<never>((_, reject) => {
    worker.onerror = ({ message }) => reject(new Error(message ?? "the engine did not load"));
  });
  const engine = Promise.race([calls.load().then(() => calls), failure]);
  // Each caller shows the failure, and there may be no caller yet.
  engine.catch(() => {});
  return { engine, failure, terminate: () => worker.terminate() };
}

/** A worker for a run's pool. */
export function startPlayer(): Player {
  const { engine, failure, terminate } = startEngine();
  const play = (job: string) =>
    Promise.race([engine.then((it) => it.play(job)), failure]).catch((error: unknown) => {
      const { message } = refusalOf(error);
      throw refuse("failed", `a playtest's worker failed (${message}). Resume to try again.`);
    });
  return { play, terminate };
}

/** The page's own engine, for every call that is quick. */
export const { engine } = startEngine();
