// The one success and the one error that the page is showing.

import { signal } from "@preact/signals";

const SHOWN_FOR = 4500;

export const success = signal("");
export const problem = signal("");

let fading: ReturnType<typeof setTimeout> | undefined;

export function announce(text: string): void {
  problem.value = "";
  success.value = text;
  clearTimeout(fading);
  fading = setTimeout(() => {
    success.value = "";
  }, SHOWN_FOR);
}

/** Stays until it is dismissed or replaced. */
export function complain(text: string): void {
  success.value = "";
  problem.value = text;
}
