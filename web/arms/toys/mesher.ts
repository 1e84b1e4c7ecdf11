// Meshes recipes in workers. Each job has one to itself, so an edit never waits for a finished toy.

import { wrap } from "comlink";
import { isSet } from "../models/sets.ts";
import type { Calls, Form } from "./mesher-worker.ts";
// A worker with an address of its own would be outside the service worker's scope, and fail offline.
import MesherWorker from "./mesher-worker.ts?worker&inline";
import { kit, readRecipe } from "./recipes.ts";

const MAX_IDLE_WORKERS = 3;
/** Enough for a toy to go from the bench to a battle, or back by Undo, without being made again. */
const MAX_REMEMBERED = 8;

class Mesher {
  readonly #worker = new MesherWorker();
  readonly #calls = wrap<Calls>(this.#worker);
  readonly #started = this.#calls.start(kit);

  mesh(code: string, form: Form, signal?: AbortSignal): Promise<ArrayBuffer> {
    return new Promise((resolve, reject) => {
      const abort = (): void => reject(signal?.reason);
      signal?.addEventListener("abort", abort);
      // Comlink never settles a call whose worker has failed.
      this.#worker.onerror = ({ message }) => reject(new Error(message));
      this.#started
        .then(() => this.#calls.mesh(code, form))
        .then(resolve, reject)
        .finally(() => signal?.removeEventListener("abort", abort));
    });
  }

  end(): void {
    this.#worker.terminate();
  }
}

const idle: Mesher[] = [];
const remembered = new Map<string, ArrayBuffer>();

/** The toy as a GLB file. Throws if the code is refused, or once `signal` is aborted. */
export async function mesh(code: string, form: Form, signal?: AbortSignal): Promise<ArrayBuffer> {
  signal?.throwIfAborted();
  readRecipe(code);
  const key = `${form} ${code}`;
  const known = remembered.get(key);
  if (known) return known;

  const mesher = idle.shift() ?? new Mesher();
  if (idle.length === 0) idle.push(new Mesher());
  try {
    const glb = await mesher.mesh(code, form, signal);
    if (isSet(form)) remembered.set(key, glb);
    for (const old of [...remembered.keys()].slice(0, -MAX_REMEMBERED)) remembered.delete(old);
    idle.unshift(mesher);
    for (const spare of idle.splice(MAX_IDLE_WORKERS)) spare.end();
    return glb;
  } catch (error) {
    mesher.end();
    throw error;
  }
}
