// Toys in a link's fragment. Each has three parameters: `toy` is its recipe's code, `as` the hero or
// weapon that it plays like, and `name` its name. The last two may be left out.

import { publicAddress } from "../../ui/address.ts";
import type { Loadout } from "../engine.ts";
import { CHOOSABLE_SLOTS, carriedSlots } from "../models/battle-slots.ts";
import { idOf } from "../models/slots.ts";
import type { Run } from "../run.ts";
import { words } from "../words.ts";
import { lentToys, wornToys } from "./looks.ts";
import { cleanName, type Toy } from "./shelf.ts";

export function linkToToy(toy: Toy): string {
  return `${publicAddress("arms/")}#${addToys(new URLSearchParams(), [toy])}`;
}

/** Adds the toys that a battle was played with. Those of a replay came with its link. */
export function addToysOf({ loadout, watching }: Run, fragment: URLSearchParams): URLSearchParams {
  const worn = carriedSlots(loadout).flatMap((slot) => wornToys.value.get(slot) ?? []);
  return addToys(fragment, watching ? worn.filter((toy) => lentToys.value.includes(toy)) : worn);
}

/** Throws if any of them is faulty. */
export function toysIn(fragment: URLSearchParams, loadout: Loadout): Promise<Toy[]> {
  const codes = fragment.getAll("toy");
  if (codes.length > carriedSlots(loadout).length) throw new Error(words.value.bench.tooMany);
  const [names, ids] = [fragment.getAll("name"), fragment.getAll("as")];
  return Promise.all(codes.map((code, at) => readToy(code, loadout, names[at], ids[at])));
}

/** Checks a code or a recipe file's text. With no `id` that suits it, it plays like the loadout's. */
export async function readToy(text: string, loadout: Loadout, name = "", id = ""): Promise<Toy> {
  const { readRecipe, codeOf, titleOf } = await import("./recipes.ts");
  const recipe = readRecipe(text);
  const kind = recipe.kind === "weapon" ? "weapon" : "hero";
  const usual = kind === "weapon" ? loadout.returning : loadout.hero;
  const slot = CHOOSABLE_SLOTS.find((slot) => slot === `${kind}:${id}`) ?? `${kind}:${usual}`;
  return { name: cleanName(name) || cleanName(titleOf(recipe)), code: codeOf(recipe), slot };
}

function addToys(fragment: URLSearchParams, toys: Toy[]): URLSearchParams {
  for (const { name, code, slot } of toys) {
    // The code is last, since it alone shows when a link is cut short.
    fragment.append("name", name);
    fragment.append("as", idOf(slot));
    fragment.append("toy", code);
  }
  return fragment;
}
