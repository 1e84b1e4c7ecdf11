// Typed calls to the worker that holds the world.

import type { Calls, Reply, Request } from "./worker.ts";

const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
const waiting = new Map<number, (reply: Reply) => void>();
let asked = 0;
let broken = false;

function failAll() {
  for (const [id, answer] of waiting) answer({ id, error: "the engine did not load. Reload." });
}

worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => waiting.get(data.id)?.(data));
worker.addEventListener("error", () => {
  broken = true;
  failAll();
});

export function ask<Name extends keyof Calls>(
  name: Name,
  ...values: Parameters<Calls[Name]>
): Promise<ReturnType<Calls[Name]>> {
  const id = asked++;
  return new Promise((resolve, reject) => {
    waiting.set(id, (reply) => {
      waiting.delete(id);
      if ("error" in reply) reject(new Error(reply.error));
      else resolve(reply.result as ReturnType<Calls[Name]>);
    });
    if (broken) failAll();
    else worker.postMessage({ id, name, values } satisfies Request);
  });
}
