// Starts workers that hold the engine, and gives typed calls to them.

import { type Remote, wrap } from "comlink";
import type { Calls } from "./worker.ts";

interface EngineWorker {
  /** Resolves once the engine has loaded, and rejects if it cannot. */
  engine: Promise<Remote<Calls>>;
  /** Stops the worker at once. Calls that are under way are never answered. */
  terminate(): void;
}

export function startEngine(): EngineWorker {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const calls = wrap<Calls>(worker);
  const engine = new Promise<Remote<Calls>>((resolve, reject) => {
    // Comlink would wait for ever on a worker whose script did not load.
    worker.onerror = ({ message }) => reject(new Error(message ?? "the engine did not load"));
    calls.load().then(() => resolve(calls), reject);
  });
  // Each caller shows the failure, and there may be no caller yet.
  engine.catch(() => {});
  return { engine, terminate: () => worker.terminate() };
}

/** The page's own engine, for every call that is quick. */
export const { engine } = startEngine();
