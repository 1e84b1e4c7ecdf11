// The toy that is being made, with its undo history. Until it is on the shelf, it outlives a reload.

import { computed, signal } from "@preact/signals";
import { announce } from "../../ui/notices.ts";
import { local, parsed, withDefaults } from "../../ui/storage.ts";
import { fill } from "../../ui/words.ts";
import { CHOOSABLE_SLOTS, slotOf } from "../models/battle-slots.ts";
import type { SlotId } from "../models/slots.ts";
import { loadout } from "../saved.ts";
import { codeOf, type Recipe, randomRecipe, readRecipe, titleOf } from "../toys/recipes.ts";
import { cleanName, isSameToy, type ShelvedToy, shelf, shelve, type Toy } from "../toys/shelf.ts";
import { words } from "../words.ts";

const VERSION = 1;
const MAX_UNDOS = 200;

export const BENCH_KINDS = ["hero", "weapon"] as const;

export type BenchKind = (typeof BENCH_KINDS)[number];

interface State {
  recipe: Recipe;
  /** As it was typed. While it is empty, the toy is named for its parts. */
  name: string;
  slot: SlotId;
  /** The shelf's toy that this is a change to, or else empty. */
  id: string;
}

export function kindOf(slot: SlotId): BenchKind {
  return slot.startsWith("hero:") ? "hero" : "weapon";
}

export class Workpiece {
  /** The control that is being dragged or typed in. All of its changes are undone as one. */
  readonly gesture = signal<string | undefined>(undefined);
  /** For a slider. A drag that ends where it began sends no `change`, and nor does a gamepad. */
  readonly gestureEnds = {
    onChange: () => this.endGesture(),
    onPointerUp: () => this.endGesture(),
    onBlur: () => this.endGesture(),
  };
  /** The recipe with which the toy was last started over. */
  readonly origin = signal<Recipe | undefined>(undefined);
  readonly #past = signal<State[]>([]);
  readonly #future = signal<State[]>([]);
  readonly #now;
  readonly #key;
  /** Whether the player has made changes that are not on the shelf. */
  #isUnsaved;

  readonly toy = computed((): Toy => {
    const { recipe, name, slot } = this.state;
    return { name: cleanName(name) || cleanName(titleOf(recipe)), code: codeOf(recipe), slot };
  });

  constructor(readonly kind: BenchKind) {
    this.#key = `oddforge.arms.bench.${kind}`;
    const restored = this.#restore();
    const slot = slotOf(loadout.peek(), kind === "hero" ? "hero" : "returning");
    this.#now = signal(restored ?? this.#fresh(slot));
    this.#isUnsaved = restored !== undefined;
  }

  get state(): State {
    return this.#now.value;
  }

  get canUndo(): boolean {
    return this.#past.value.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.value.length > 0;
  }

  change(some: Partial<State>, gesture?: string): void {
    if (gesture === undefined || gesture !== this.gesture.value) this.#remember();
    this.gesture.value = gesture;
    this.#set({ ...this.state, ...some }, true);
  }

  /** Sets one part, size or colour. */
  edit(
    group: "parts" | "sizes" | "colours",
    id: string,
    value: string | number,
    isGesture = false,
  ) {
    const { recipe } = this.state;
    const edited = { ...recipe, [group]: { ...recipe[group], [id]: value } };
    this.change({ recipe: edited }, isGesture ? `${group} ${id}` : undefined);
  }

  endGesture(): void {
    this.gesture.value = undefined;
  }

  /** A toy from words or chance is a new one, so keeping it replaces none on the shelf. */
  startOver(recipe: Recipe): void {
    this.origin.value = recipe;
    this.change({ recipe, name: "", id: "" });
  }

  /** Carries on with unsaved work, or else starts a new toy. A new toy plays like `slot`. */
  resumeFor(slot: SlotId): void {
    if (!this.#isUnsaved) this.#set(this.#fresh(slot), false);
    else if (!this.state.id) this.#set({ ...this.state, slot }, true);
  }

  /** Puts another toy on the bench. Unsaved work goes to the shelf first, as a toy of its own. */
  take(toy: Toy): void {
    const recipe = readRecipe(toy.code);
    const id = shelf.value.find((it) => isSameToy(it, toy))?.id ?? "";

    if (isSameToy(toy, this.toy.value) && id === this.state.id) return;
    // Unsaved changes to this very toy are carried on with.
    if (this.#isUnsaved && id && id === this.state.id) return;
    if (this.#isUnsaved && !shelf.value.some((it) => isSameToy(it, this.toy.value))) {
      announce(fill(words.value.bench.putAway, { name: shelve(this.toy.value).name }));
    }
    const name = toy.name === titleOf(recipe) ? "" : toy.name;
    this.#remember();
    this.#set({ recipe, name, slot: toy.slot, id }, false);
  }

  keep(): ShelvedToy {
    this.endGesture();
    const kept = shelve(this.toy.value, this.state.id);
    this.#set({ ...this.state, id: kept.id }, false);
    return kept;
  }

  undo(): void {
    this.#step(this.#past, this.#future);
  }

  redo(): void {
    this.#step(this.#future, this.#past);
  }

  #fresh(slot: SlotId): State {
    return { recipe: randomRecipe(this.kind), name: "", slot, id: "" };
  }

  #step(from: { value: State[] }, to: { value: State[] }): void {
    const state = from.value.at(-1);
    if (!state) return;
    [from.value, to.value] = [from.value.slice(0, -1), [...to.value, this.state]];
    this.endGesture();
    this.#set(state, true);
  }

  #remember(): void {
    this.#past.value = [...this.#past.value, this.state].slice(-MAX_UNDOS);
    this.#future.value = [];
  }

  #set(state: State, isUnsaved: boolean): void {
    [this.#now.value, this.#isUnsaved] = [state, isUnsaved];
    if (Number(parsed(local.get(this.#key)).version) > VERSION) return;
    const { recipe, ...rest } = state;
    const stored = { version: VERSION, code: codeOf(recipe), ...rest };
    local.set(this.#key, isUnsaved ? JSON.stringify(stored) : null);
  }

  #restore(): State | undefined {
    const blank = { version: 0, code: "", name: "", slot: "hero:" as SlotId, id: "" };
    const { version, code, ...rest } = withDefaults(blank, parsed(local.get(this.#key)));
    if (version !== VERSION || !CHOOSABLE_SLOTS.includes(rest.slot)) return undefined;
    try {
      return { recipe: readRecipe(code), ...rest };
    } catch {
      return undefined;
    }
  }
}
