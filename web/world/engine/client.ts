// The page's typed calls to the worker that holds the world.

import { transfer, wrap } from "comlink";
import { causeOf, fill } from "../../ui/words.ts";
import { say, words } from "../words.ts";
import type { Calls } from "./calls.ts";
import { downloadPart, type Part } from "./download.ts";
import { EXTRAS_MISSING } from "./extras-missing.ts";
import type { Problem } from "./types.ts";
import EngineWorker from "./worker.ts?worker&inline";

/** The engine refused a request, and is still usable. */
export class Refusal extends Error {}

/** One of the engine's problems as a sentence in the page's language. */
export function problemText({ code, values }: Problem): string {
  const limits: Record<string, string> = words.value.limits;
  const shown = values.map((value) => (code === "tooMany" ? (limits[value] ?? value) : value));
  return fill(words.value.problems[code], Object.fromEntries(shown.entries()));
}

const worker = new EngineWorker();
const engine = wrap<Calls>(worker);
const pendingCalls = new Set<Promise<unknown>>();
/** Comlink never settles a call whose worker has failed, so these reject the calls that wait. */
const rejecters = new Set<(error: Error) => void>();

worker.addEventListener("error", ({ message }) => {
  for (const reject of rejecters) reject(new Error(message));
});

/** The engine throws a problem as JSON text. Anything else is a crash, which leaves it unusable. */
function toPageError(thrown: unknown): Error {
  if (typeof thrown === "string") return new Refusal(problemText(JSON.parse(thrown)));
  return new Error(say("engineStopped", { cause: String(thrown) }));
}

function send(name: keyof Calls, values: unknown[]): Promise<unknown> {
  return new Promise((resolve, reject) => {
    rejecters.add(reject);
    const reply: Promise<unknown> = Reflect.apply(engine[name], undefined, values);
    reply.then(resolve, reject).finally(() => rejecters.delete(reject));
  });
}

async function load(part: Part): Promise<void> {
  try {
    const packed = await downloadPart(part);
    await send("addPart", [part, transfer(packed, [packed])]);
  } catch (error) {
    throw new Error(say("engineMissing", { cause: causeOf(error) }));
  }
}

const coreLoaded = load("core");
let extrasLoaded: Promise<void> | undefined;

/** Loads the extras once. If that fails, the next call that needs them tries again. */
function loadExtras(): Promise<void> {
  extrasLoaded ??= load("extras").catch((error) => {
    extrasLoaded = undefined;
    throw error;
  });
  return extrasLoaded;
}

async function call(name: keyof Calls, values: unknown[]): Promise<unknown> {
  await coreLoaded;
  const answer = await send(name, values).catch((thrown) => {
    throw toPageError(thrown);
  });
  return answer === EXTRAS_MISSING ? loadExtras().then(() => call(name, values)) : answer;
}

/** Waits until no call is under way, not even one that an answer has just set off. */
export async function untilIdle(): Promise<void> {
  do {
    await Promise.allSettled(pendingCalls);
    await new Promise((resolve) => setTimeout(resolve));
  } while (pendingCalls.size > 0);
}

export async function ask<Name extends Exclude<keyof Calls, "addPart">>(
  name: Name,
  ...values: Parameters<Calls[Name]>
): Promise<ReturnType<Calls[Name]>> {
  const answer = call(name, values);
  pendingCalls.add(answer);
  try {
    return (await answer) as ReturnType<Calls[Name]>;
  } finally {
    pendingCalls.delete(answer);
  }
}
