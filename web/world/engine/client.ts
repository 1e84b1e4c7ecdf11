// Typed calls to the worker that holds the world.

import url from "virtual:world-engine";
import { causeOf, fill } from "../../ui/words.ts";
import { say, words } from "../words.ts";
import type { Problem } from "./types.ts";
import type { Calls, Reply, Request } from "./worker.ts";
import Engine from "./worker.ts?worker&inline";

/** The engine said no, and is still sound. */
export class Refusal extends Error {}

export function worded({ code, values }: Problem): string {
  const limits: Record<string, string> = words.value.limits;
  const worded = values.map((value) => (code === "tooMany" ? (limits[value] ?? value) : value));
  return fill(words.value.problems[code], Object.fromEntries(worded.entries()));
}

const worker = new Engine();
const waiting = new Map<number, (reply: Reply) => void>();
let asked = 0;

worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => waiting.get(data.id)?.(data));
worker.addEventListener("error", ({ message }) => {
  for (const [id, answer] of waiting) answer({ id, crash: message });
});

/** The engine is shipped compressed, since a static host may not compress it. */
async function load(): Promise<void> {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const code = await new Response(
      response.body?.pipeThrough(new DecompressionStream("gzip")),
    ).arrayBuffer();
    worker.postMessage(code, [code]);
  } catch (error) {
    throw new Error(say("engineMissing", { cause: causeOf(error) }));
  }
}

const loaded = load();

export async function ask<Name extends keyof Calls>(
  name: Name,
  ...values: Parameters<Calls[Name]>
): Promise<ReturnType<Calls[Name]>> {
  await loaded;
  const id = asked++;
  const reply = await new Promise<Reply>((answer) => {
    waiting.set(id, answer);
    worker.postMessage({ id, name, values } satisfies Request);
  });
  waiting.delete(id);
  if ("problem" in reply) throw new Refusal(worded(reply.problem));
  if ("crash" in reply) throw new Error(say("engineStopped", { cause: reply.crash }));
  return reply.result as ReturnType<Calls[Name]>;
}
