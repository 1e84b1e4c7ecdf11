// Removes the parts of a followed link from the page's address.

/** The query's parameters that choose a loadout. */
export const LOADOUT_PARTS = ["hero", "returning", "shooter"] as const;

/** Call when the player leaves what a link asked for, so that a reload does not bring it back. */
export function forgetLink(part: "fragment" | "whole"): void {
  const address = new URL(location.href);
  address.hash = "";
  if (part === "whole") {
    for (const name of [...LOADOUT_PARTS, "seed"]) address.searchParams.delete(name);
  }
  history.replaceState(null, "", address);
}
