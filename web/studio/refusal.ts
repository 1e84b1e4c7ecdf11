// Why something was not done. A refusal is thrown as plain data, so it can cross from a worker.

import type { Cause } from "../generated/types/studio/Cause.ts";
import type { Refusal } from "../generated/types/studio/Refusal.ts";
import { causeOf } from "../ui/words.ts";

export function refuse(cause: Cause, message: string): Refusal {
  return { cause, message, place: null };
}

function isRefusal(error: unknown): error is Refusal {
  return typeof error === "object" && error !== null && "cause" in error && "place" in error;
}

/** Makes a refusal of anything that was thrown. */
export function refusalOf(error: unknown): Refusal {
  // The WebAssembly module throws its refusals as JSON text.
  if (typeof error === "string") return JSON.parse(error);
  return isRefusal(error) ? error : refuse("failed", causeOf(error));
}
