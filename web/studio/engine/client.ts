// Typed calls to a worker that holds the engine.

import { Refused, refusalOf } from "../refused.ts";
import type { Calls, Reply, Request, Step } from "./worker.ts";

export class Engine {
  #worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  #waiting = new Map<number, (reply: Reply) => void>();
  #asked = 0;
  #ending: unknown;

  constructor(onStep?: (step: Step) => void) {
    this.#worker.onmessage = ({ data }: MessageEvent<Reply | Step>) =>
      "id" in data ? this.#waiting.get(data.id)?.(data) : onStep?.(data);
    this.#worker.onerror = ({ message }) => this.end(message ?? "the engine did not load");
  }

  async ask<Name extends keyof Calls>(
    name: Name,
    ...values: Parameters<Calls[Name]>
  ): Promise<Awaited<ReturnType<Calls[Name]>>> {
    if (this.#ending) throw this.#ending;
    const id = this.#asked++;
    const reply = await new Promise<Reply>((answer) => {
      this.#waiting.set(id, answer);
      this.#worker.postMessage({ id, name, values } satisfies Request);
    });
    this.#waiting.delete(id);
    if ("refusal" in reply) throw new Refused(reply.refusal);
    return reply.result as Awaited<ReturnType<Calls[Name]>>;
  }

  /** Stops it at once. Whatever it was asked fails for this reason. */
  end(reason: Error | string): void {
    this.#ending = typeof reason === "string" ? new Error(reason) : reason;
    this.#worker.terminate();
    for (const [id, answer] of this.#waiting) answer({ id, refusal: refusalOf(this.#ending) });
  }
}

/** For everything that is quick. */
export const engine = new Engine();
