// The success notice and the error notice that a page is showing. Each page draws them itself.

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";

const SHOWN_MS = 6000;

export interface Notice {
  text: string;
  /** Draws the notice in the alert colour, as when a forged world is ready. */
  loud?: boolean;
  undo?: () => void;
}

export const success = signal<Notice | null>(null);
export const problem = signal<ComponentChildren>(null);

let fading: ReturnType<typeof setTimeout> | undefined;

/** Shows a success notice for a few seconds, and dismisses any error. */
export function announce(text: string, more: Omit<Notice, "text"> = {}): void {
  dismiss();
  success.value = { text, ...more };
  clearTimeout(fading);
  fading = setTimeout(() => {
    success.value = null;
  }, SHOWN_MS);
}

/** Shows an error, which stays until it is dismissed or replaced. */
export function complain(why: ComponentChildren): void {
  success.value = null;
  problem.value = why;
}

export function dismiss(): void {
  problem.value = null;
}
