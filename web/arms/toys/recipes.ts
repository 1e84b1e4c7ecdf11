// Loads the toy kit's WebAssembly, and gives types to its recipes. Import this only with `import()`
// or from the bench, so that a visit with no made toy never downloads it.

import packed from "virtual:packed-toy";
import type { Catalogue } from "../../generated/types/toy-recipe/Catalogue.ts";
import type { Kind } from "../../generated/types/toy-recipe/Kind.ts";
import type { Reading } from "../../generated/types/toy-recipe/Reading.ts";
import type { Recipe } from "../../generated/types/toy-recipe/Recipe.ts";
import type { RecipeError } from "../../generated/types/toy-recipe/RecipeError.ts";
import init, * as wasm from "../../generated/wasm/toy.js";
import { fill } from "../../ui/words.ts";
import { fetchPackedModule } from "../packed-module.ts";
import { words } from "../words.ts";

export type { Catalogue, Kind, Reading, Recipe };

/** Compiled once, for the page and for every worker. */
export const kit = await WebAssembly.compileStreaming(fetchPackedModule(packed));
await init({ module_or_path: kit });

const { parse, stringify } = JSON;

/** Reads a code or a recipe file's text. An error's message is in the player's language. */
export function readRecipe(text: string): Recipe {
  try {
    return parse(wasm.readRecipe(text));
  } catch (thrown) {
    if (typeof thrown !== "string") throw thrown;
    const error: RecipeError = parse(thrown);
    throw new Error(fill(words.value.bench.refusals[error.kind], { detail: "", ...error }));
  }
}

export function codeOf(recipe: Recipe): string {
  return wasm.code(stringify(recipe));
}

/** The text of a recipe's file. */
export function fileOf(recipe: Recipe): string {
  return wasm.readRecipe(stringify(recipe));
}

/** A name that suits the toy, in the player's language. */
export function titleOf(recipe: Recipe): string {
  return wasm.title(stringify(recipe), words.value.code);
}

export function plainRecipe(kind: Kind): Recipe {
  return parse(wasm.plain(kind));
}

export function randomRecipe(kind: Kind): Recipe {
  return parse(wasm.random(kind, Math.floor(Math.random() * 2 ** 32)));
}

export function recipeFromWords(kind: Kind, text: string): Reading {
  return parse(wasm.fromWords(kind, text));
}

/** What a toy of this kind can be made of, named in the player's language. */
export function catalogueOf(kind: Kind): Catalogue {
  return parse(wasm.catalogue(kind, words.value.code));
}
