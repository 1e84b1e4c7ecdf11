// Where the app is, kept in the address after `#` so that back, forward and bookmarks work.

import { signal } from "@preact/signals";
import { perTab } from "../ui/storage.ts";

const PLAYERS = "worldforge.players";
/** Ends each address in Player view, so that a link opened in a new tab stays in it. */
const FOR_PLAYERS = "?players";

/** It outlasts a reload, which must not show the table a secret. */
export const forPlayers = signal(
  perTab.get(PLAYERS) !== null || location.hash.endsWith(FOR_PLAYERS),
);
forPlayers.subscribe((isOn) => perTab.set(PLAYERS, isOn ? "yes" : null));

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

function read(): string[] {
  return location.hash.replace(FOR_PLAYERS, "").split("/").slice(1).filter(Boolean).map(decoded);
}

/** Such as `["w", worldId, "npcs", recordId]` or `["settings", "data"]`. */
export const route = signal(read());

/** Counts the times that the browser, and not the app, changed the address: by Back, say. */
export const departures = signal(0);

addEventListener("hashchange", () => {
  if (read().join("/") !== route.peek().join("/")) departures.value++;
  route.value = read();
});

export function address(...parts: string[]): string {
  return `#/${parts.map(encodeURIComponent).join("/")}${forPlayers.value ? FOR_PLAYERS : ""}`;
}

export function go(to: string): void {
  location.hash = to;
  route.value = read();
}

/** Goes without leaving a step in the history. */
export function redirect(to: string): void {
  history.replaceState(null, "", to);
  route.value = read();
}
