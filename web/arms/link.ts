// A link such as ?hero=frog&returning=pizza&shooter=duck&seed=7 opens the Ready screen.

import { fill } from "../ui/words.ts";
import { checkLoadout, table } from "./engine.ts";
import type { Game } from "./game.ts";
import { complain } from "./notices.ts";
import { loadout } from "./saved.ts";
import { words } from "./words.ts";

const PARTS = ["hero", "returning", "shooter"] as const;

export function followLink(game: Game, query: URLSearchParams): void {
  const chosen = { ...loadout.value };
  for (const part of PARTS) {
    const given = query.get(part);
    try {
      if (given !== null) Object.assign(chosen, checkLoadout({ ...chosen, [part]: given }));
    } catch {
      const rows =
        part === "hero" ? table.heroes : table.weapons.filter(({ slot }) => slot === part);
      const valid = rows.map(({ id }) => id).join(", ");
      complain(fill(words.value.link.unknown, { part, given: String(given).slice(0, 40), valid }));
      return;
    }
  }
  const seed = query.get("seed")?.trim();
  if (seed !== undefined && !(/^\d{1,20}$/.test(seed) && BigInt(seed) < 2n ** 64n)) {
    complain(fill(words.value.link.seed, { given: seed.slice(0, 40) }));
    return;
  }
  game.seed = seed;
  loadout.value = chosen;
  if ([...PARTS, "seed"].some((part) => query.has(part))) game.screen.value = "ready";
}
