// The one success and the one error that the app is showing.

import { signal } from "@preact/signals";
import { causeOf } from "../ui/words.ts";
import { say } from "./words.ts";

const SHOWN_FOR = 6000;

export interface Notice {
  text: string;
  /** Shown in red, as when a forged world is ready. */
  loud?: boolean;
  undo?: () => void;
}

export const success = signal<Notice | null>(null);
export const problem = signal("");

let fading: ReturnType<typeof setTimeout> | undefined;

export function announce(text: string, more: Omit<Notice, "text"> = {}): void {
  problem.value = "";
  success.value = { text, ...more };
  clearTimeout(fading);
  fading = setTimeout(() => {
    success.value = null;
  }, SHOWN_FOR);
}

export function explain(error: unknown): string {
  const name = error instanceof DOMException ? error.name : "";
  if (name === "QuotaExceededError") return say("storageFull");
  if (name === "VersionError") return say("storageNewer");
  if (name === "SecurityError") return say("storageBlocked");
  return causeOf(error);
}

/** Stays until it is dismissed or replaced. */
export function complain(error: unknown, lead = ""): void {
  success.value = null;
  problem.value = `${lead} ${explain(error)}`.trim();
}

/** Runs an action, and shows its error if it has one. */
export async function attempt(action: () => Promise<unknown>, lead = ""): Promise<void> {
  try {
    await action();
  } catch (error) {
    complain(error, lead);
  }
}
