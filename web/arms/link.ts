// The links that the page follows, and those that it makes. The query holds a loadout and a seed,
// and the fragment a mod, a quest, a score to beat or a replay, and any made toys.

import { batch } from "@preact/signals";
import { ownAddress, publicAddress } from "../ui/address.ts";
import { complain, dismiss } from "../ui/notices.ts";
import { fill } from "../ui/words.ts";
import { entry, LOADOUT_PARTS } from "./address.ts";
import { type BattleMode, battleMode, FREE_PLAY } from "./battle-mode.ts";
import {
  checkLoadout,
  type Loadout,
  pack,
  questIn,
  RULES_VERSION,
  table,
  unpack,
} from "./engine.ts";
import type { Game } from "./game.ts";
import { keepMod, keptMod, readMod } from "./mods.ts";
import { showRejection } from "./rejections.ts";
import type { Run } from "./run.ts";
import { loadout } from "./saved.ts";
import { lentToys } from "./toys/looks.ts";
import type { Toy } from "./toys/shelf.ts";
import { addToysOf, toysIn } from "./toys/toy-links.ts";
import { words } from "./words.ts";

/** A fault in a link, whose message is already in the player's language. */
class LinkError extends Error {}

/** Follows the page's address, wholly or not at all. */
export async function followLink(game: Game): Promise<void> {
  const query = new URLSearchParams(location.search);
  const fragment = new URLSearchParams(location.hash.slice(1));
  try {
    const toys = fragment.has("toy") ? await toysIn(fragment, loadout.value) : [];
    const replay = fragment.get("watch");
    if (replay !== null) return await game.watch(unpack(replay), toys);

    const [chosen, seed] = [loadoutIn(query), seedIn(query)];
    const token = fragment.get("mod");
    const source = token === null ? undefined : unpack(token);
    const wanted = modeIn(fragment, chosen, seed, source, toys);
    const gift = wanted.kind === "free" ? toys[0] : undefined;
    batch(() => {
      if (wanted === FREE_PLAY && source !== undefined) keepMod(source);
      dismiss();
      game.seed = seed;
      if (!entry().hasOwnLoadout) loadout.value = chosen;
      battleMode.value = wanted;
      const asksForMore = wanted.kind !== "free" || source !== undefined;
      if (gift) game.openBench({ gift });
      else if (asksForMore || [...LOADOUT_PARTS, "seed"].some((part) => query.has(part)))
        game.goTo("ready");
      lentToys.value = gift || entry().hasOwnLoadout ? [] : toys;
    });
  } catch (error) {
    if (error instanceof LinkError) complain(error.message);
    else showRejection(error);
  }
}

/** The query and fragment of a link that challenges a friend to beat this battle. */
export function challengeOf(run: Run): string {
  const { loadout, fight, mod, status } = run;
  const { defeated, summary } = status.peek();
  const fragment = new URLSearchParams({ beat: `${defeated}`, rules: `${RULES_VERSION}` });
  if (summary?.endless) fragment.set("endless", "1");
  if (mod) fragment.set("mod", pack(mod.source));
  return `?${new URLSearchParams({ ...loadout, seed: fight.seed() })}#${addToysOf(run, fragment)}`;
}

export function linksTo(run: Run): { challenge?: string; watch: string } {
  const page = publicAddress("arms/");
  const watch = `${page}#${addToysOf(run, new URLSearchParams({ watch: pack(run.replay) }))}`;
  return run.quest ? { watch } : { challenge: page + challengeOf(run), watch };
}

/** Goes back to WorldForge on this device, handing in the battle if there is one. */
export function returnToWorld(run?: Run): void {
  const [world, route] = [worldTab(), run ? `#/battle/${pack(run.replay)}` : ""];
  if (world) {
    if (route) world.location.hash = route;
    window.close();
  } else {
    location.assign(ownAddress("world/") + route);
  }
}

/** The tab that opened this one, if it still shows WorldForge. */
function worldTab(): Window | undefined {
  const opener: Window | null = window.opener;
  try {
    const folder = new URL("../world/", location.href).href;
    return opener && !opener.closed && opener.location.href.startsWith(folder) ? opener : undefined;
  } catch {
    // Another site's address cannot be read.
    return undefined;
  }
}

function loadoutIn(query: URLSearchParams): Loadout {
  const chosen = { ...loadout.value };
  for (const part of LOADOUT_PARTS) {
    const given = query.get(part);
    try {
      if (given !== null) Object.assign(chosen, checkLoadout({ ...chosen, [part]: given }));
    } catch {
      const rows =
        part === "hero" ? table.heroes : table.weapons.filter(({ slot }) => slot === part);
      const valid = rows.map(({ id }) => id).join(", ");
      const values = { part, given: String(given).slice(0, 40), valid };
      throw new LinkError(fill(words.value.link.unknown, values));
    }
  }
  return chosen;
}

function seedIn(query: URLSearchParams): string | undefined {
  const seed = query.get("seed")?.trim();
  if (seed === undefined || (/^\d{1,20}$/.test(seed) && BigInt(seed) < 2n ** 64n)) return seed;
  throw new LinkError(fill(words.value.link.seed, { given: seed.slice(0, 40) }));
}

function modeIn(
  fragment: URLSearchParams,
  loadout: Loadout,
  seed: string | undefined,
  source: string | undefined,
  toys: Toy[],
): BattleMode {
  const [quest, beat] = [fragment.get("quest"), fragment.get("beat")];
  const mod = source === undefined ? undefined : readMod(source);
  if (quest !== null) {
    return {
      kind: "quest",
      quest: questIn(unpack(quest)),
      back: fragment.get("back") === "1",
      mod,
    };
  }
  if (beat === null) {
    const wouldReplace = mod && keptMod.value && keptMod.value.source !== mod.source;
    return wouldReplace ? { kind: "free", mod } : FREE_PLAY;
  }
  const { link } = words.value;
  if (!/^\d{1,9}$/.test(beat) || seed === undefined) throw new LinkError(link.challenge);
  const theirs = fragment.get("rules")?.slice(0, 20) ?? `${RULES_VERSION}`;
  if (theirs !== `${RULES_VERSION}`) {
    throw new LinkError(fill(link.rules, { theirs, ours: RULES_VERSION }));
  }
  const endless = fragment.get("endless") === "1";
  return { kind: "challenge", beat: Number(beat), endless, loadout, mod: mod ?? null, toys };
}
