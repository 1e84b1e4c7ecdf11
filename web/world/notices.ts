// Shows errors to the user, with the browser's storage errors translated.

import * as notices from "../ui/notices.ts";
import { causeOf } from "../ui/words.ts";
import { say } from "./words.ts";

export { announce } from "../ui/notices.ts";

export function errorMessage(error: unknown): string {
  const name = error instanceof DOMException ? error.name : "";
  if (name === "QuotaExceededError") return say("storageFull");
  if (name === "VersionError") return say("storageNewer");
  if (name === "SecurityError") return say("storageBlocked");
  return causeOf(error);
}

export function complain(error: unknown, lead = ""): void {
  notices.complain(`${lead} ${errorMessage(error)}`.trim());
}

/** Runs an action, and shows its error if it has one. */
export async function attempt(action: () => Promise<unknown>, lead = ""): Promise<void> {
  try {
    await action();
  } catch (error) {
    complain(error, lead);
  }
}
