// A refusal as an error, whether it came from the server, the engine or the page.

import type { Cause } from "../generated/types/studio/Cause.ts";
import type { Refusal } from "../generated/types/studio/Refusal.ts";
import { causeOf } from "../ui/words.ts";

export class Refused extends Error {
  refusal: Refusal;

  constructor(refusal: Refusal) {
    super(refusal.message);
    this.refusal = refusal;
  }
}

export function refuse(cause: Cause, message: string): Refused {
  return new Refused({ cause, message, place: null });
}

export function refusalOf(error: unknown): Refusal {
  // The engine throws text.
  if (typeof error === "string") return JSON.parse(error);
  return (error instanceof Refused ? error : refuse("failed", causeOf(error))).refusal;
}
