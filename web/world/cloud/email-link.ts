// Reads the tokens or the error that a link in a Supabase e-mail puts after the `#`. They are read
// as this module loads, before a redirect can lose them, and are then removed from the address.

import { signal } from "@preact/signals";
import { parsed, perTab } from "../../ui/storage.ts";

const RECOVERY_KEY = "worldforge.recovery";

/** The tokens that allow choosing an account's password. */
export interface Recovery {
  access_token: string;
  refresh_token: string;
}

function storedRecovery(): Recovery | null {
  const { access_token, refresh_token } = parsed(perTab.get(RECOVERY_KEY));
  if (typeof access_token !== "string" || typeof refresh_token !== "string") return null;
  return { access_token, refresh_token };
}

/** A link works once, so its tokens outlast a reload of this tab. */
export const recovery = signal(storedRecovery());

/** The kind of link that was followed, until the app has answered it. */
export const followedLink = signal<"confirmation" | "recovery" | "failed" | null>(null);

export function setRecovery(next: Recovery | null): void {
  perTab.set(RECOVERY_KEY, next && JSON.stringify(next));
  recovery.value = next;
}

function readLink(url: string): void {
  const answer = new URLSearchParams(new URL(url).hash.slice(1));
  const [access_token, refresh_token] = [answer.get("access_token"), answer.get("refresh_token")];
  if (!access_token && !answer.has("error_description")) return;
  if (location.href === url) history.replaceState(null, "", "#/");
  // Someone whom the host has invited has no password yet.
  const needsPassword = ["recovery", "invite"].includes(answer.get("type") ?? "");
  if (access_token && refresh_token && needsPassword) {
    setRecovery({ access_token, refresh_token });
    followedLink.value = "recovery";
  } else followedLink.value = access_token ? "confirmation" : "failed";
}

readLink(location.href);
addEventListener("hashchange", ({ newURL }) => readLink(newURL));
