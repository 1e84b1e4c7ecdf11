// Typed calls to the worker that holds the world.

import annexUrl from "virtual:packed-annex";
import engineUrl from "virtual:packed-world";
import { causeOf, fill } from "../../ui/words.ts";
import { say, words } from "../words.ts";
import type { Problem } from "./types.ts";
import type { AnnexCalls, Calls, Code, Reply, Request } from "./worker.ts";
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
const underWay = new Set<Promise<unknown>>();
let asked = 0;

worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => waiting.get(data.id)?.(data));
worker.addEventListener("error", ({ message }) => {
  for (const [id, answer] of waiting) answer({ id, crash: message });
});

/** The engine is shipped compressed, since a static host may not compress it. */
async function load(module: Code["module"], url: string): Promise<void> {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const code = await new Response(
      response.body?.pipeThrough(new DecompressionStream("deflate")),
    ).arrayBuffer();
    worker.postMessage({ module, code } satisfies Code, [code]);
  } catch (error) {
    throw new Error(say("engineMissing", { cause: causeOf(error) }));
  }
}

const loaded = load("engine", engineUrl);
let annexLoaded: Promise<void> | undefined;

async function send(request: Request): Promise<unknown> {
  const reply = await new Promise<Reply>((answer) => {
    waiting.set(request.id, answer);
    worker.postMessage(request);
  });
  waiting.delete(request.id);
  if ("problem" in reply) throw new Refusal(worded(reply.problem));
  if ("crash" in reply) throw new Error(say("engineStopped", { cause: reply.crash }));
  return reply.result;
}

/** Waits until no call is under way, not even one that an answer has just set off. */
export async function untilIdle(): Promise<void> {
  do {
    await Promise.allSettled(underWay);
    await new Promise((resolve) => setTimeout(resolve));
  } while (underWay.size > 0);
}

async function call(ready: Promise<unknown>, request: Request): Promise<unknown> {
  const answer = ready.then(() => send(request));
  underWay.add(answer);
  try {
    return await answer;
  } finally {
    underWay.delete(answer);
  }
}

export async function ask<Name extends keyof Calls>(
  name: Name,
  ...values: Parameters<Calls[Name]>
): Promise<ReturnType<Calls[Name]>> {
  return (await call(loaded, { id: asked++, name, values })) as ReturnType<Calls[Name]>;
}

/** Asks the second module, which is fetched the first time, and again if that failed. */
export async function consult<Name extends keyof AnnexCalls>(
  annex: Name,
  ...values: Parameters<AnnexCalls[Name]>
): Promise<ReturnType<AnnexCalls[Name]>> {
  annexLoaded ??= load("annex", annexUrl).catch((error) => {
    annexLoaded = undefined;
    throw error;
  });
  const ready = Promise.all([loaded, annexLoaded]);
  return (await call(ready, { id: asked++, annex, values })) as ReturnType<AnnexCalls[Name]>;
}
