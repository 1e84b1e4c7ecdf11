// The current route. It is kept after the address's `#`, so that Back, Forward and bookmarks work.

import { signal } from "@preact/signals";
import { perTab } from "../ui/storage.ts";

const PLAYER_VIEW_KEY = "worldforge.players";
/** Ends each address in Player view, so that a link opened in a new tab stays in it. */
const PLAYER_VIEW_SUFFIX = "?players";

/** Whether Player view is on. It survives a reload, which would otherwise show secrets. */
export const forPlayers = signal(
  perTab.get(PLAYER_VIEW_KEY) !== null || location.hash.endsWith(PLAYER_VIEW_SUFFIX),
);
forPlayers.subscribe((isOn) => perTab.set(PLAYER_VIEW_KEY, isOn ? "yes" : null));

function decodePart(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

function parseHash(): string[] {
  return location.hash
    .replace(PLAYER_VIEW_SUFFIX, "")
    .split("/")
    .slice(1)
    .filter(Boolean)
    .map(decodePart);
}

/** Such as `["w", worldId, "npcs", recordId]` or `["settings", "data"]`. */
export const route = signal(parseHash());

/** Counts the address changes made by the browser, such as Back, and not by the app. */
export const browserNavigations = signal(0);

addEventListener("hashchange", () => {
  if (parseHash().join("/") !== route.peek().join("/")) browserNavigations.value++;
  route.value = parseHash();
});

export function address(...parts: string[]): string {
  return `#/${parts.map(encodeURIComponent).join("/")}${forPlayers.value ? PLAYER_VIEW_SUFFIX : ""}`;
}

export function go(to: string): void {
  location.hash = to;
  route.value = parseHash();
}

/** Navigates without adding an entry to the history. */
export function redirect(to: string): void {
  history.replaceState(null, "", to);
  route.value = parseHash();
}
