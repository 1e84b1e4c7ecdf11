// Where the studio is, kept in the address as `#LINEAGE/VERSION/TAB`, `#archive` or nothing.

import { signal } from "@preact/signals";

export const TABS = ["overview", "changes", "taste", "model", "edit"] as const;
export type Tab = (typeof TABS)[number];

function read() {
  const [place = "", number, tab] = location.hash.slice(1).split("/");
  return { place, number: Number(number) || 0, tab: TABS.find((it) => it === tab) ?? "overview" };
}

/** A `number` of 0 stands for the latest version. */
export const route = signal(read());

function follow(): void {
  const before = route.peek().place;
  route.value = read();
  if (route.peek().place !== before) scrollTo(0, 0);
}

addEventListener("hashchange", follow);

export function address(lineage: string, number?: number, tab: Tab = "overview"): string {
  return `#${[lineage, number, tab !== "overview" && tab].filter(Boolean).join("/")}`;
}

export function go(to: string): void {
  location.hash = to;
  follow();
}

/** Goes without leaving a step in the history. */
export function redirect(to: string): void {
  history.replaceState(null, "", to);
  follow();
}
