// Gives each slot's model: the player's import, else the current set's model, else a placeholder.
// A made toy's slot has the model of its recipe, or else that of the toy which it stands for.

import { signal } from "@preact/signals";
import type { WebGLRenderer } from "three";
import { announce, complain } from "../../ui/notices.ts";
import { causeOf, fill } from "../../ui/words.ts";
import { changeSettings, settings } from "../saved.ts";
import { words } from "../words.ts";
import { Imports } from "./imports.ts";
import { MadeToys } from "./made-toys.ts";
import { EMPTY_MODEL, type Model } from "./model.ts";
import { ModelSet, placeholder, SETS, type SetId } from "./sets.ts";
import { builtInOf, codeIn, type SlotId } from "./slots.ts";

const SWAP_PATIENCE_MS = 60_000;

/** Fails by `name` if `work` has not settled in time. The work goes on. */
function within<T>(milliseconds: number | undefined, name: string, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = milliseconds && setTimeout(() => reject(new Error(name)), milliseconds);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

export class ModelLibrary {
  readonly imports: Imports;
  readonly made: MadeToys;
  readonly current = signal<SetId>(settings.value.set === "simple" ? "simple" : "sculpt");
  /** The sets' names, from their manifests. */
  readonly names = signal({ sculpt: "Sculpt3D", simple: "Simple3D" });
  readonly swapping = signal(false);
  readonly #sets: Record<SetId, ModelSet>;
  readonly #placeholders = new Map<SlotId, Model>();
  /** The made slots that are in use, and those that failed or were late. */
  #wanted: SlotId[] = [];
  readonly #unmade = new Set<SlotId>();

  constructor(renderer: WebGLRenderer) {
    const open = (id: SetId): ModelSet =>
      new ModelSet(new URL(`models/${id}/`, document.baseURI), renderer);
    this.#sets = { sculpt: open("sculpt"), simple: open("simple") };
    this.imports = new Imports(renderer);
    this.made = new MadeToys(renderer);
    for (const id of SETS) {
      // A manifest that fails is reported by the first slot that needs it.
      this.#sets[id].manifest().then(
        ({ name }) => {
          this.names.value = { ...this.names.value, [id]: name };
        },
        () => {},
      );
    }
  }

  model(slot: SlotId): Model {
    if (codeIn(slot) !== undefined) {
      const made = this.made.model(slot, this.current.peek());
      return made ?? (this.#unmade.has(slot) ? this.model(builtInOf(slot)) : EMPTY_MODEL);
    }
    return (
      this.imports.bySlot.peek()[slot]?.model ??
      this.#sets[this.current.peek()].loaded.get(slot) ??
      this.#placeholders.get(slot) ??
      EMPTY_MODEL
    );
  }

  /**
   * Settles once each of these slots has a model or a placeholder. A file that takes longer than
   * `patienceMs` gets a placeholder until it arrives.
   */
  async load(slots: SlotId[], patienceMs?: number): Promise<void> {
    const load = (slot: SlotId): Promise<unknown> =>
      codeIn(slot) === undefined ? this.#fetch(slot, patienceMs) : this.#make(slot, patienceMs);
    await Promise.all(slots.map(load));
  }

  /** Makes the made toys among these slots, and frees every other made toy. */
  want(slots: SlotId[]): Promise<void> {
    this.#wanted = slots.filter((slot) => codeIn(slot) !== undefined);
    this.made.keepOnly(this.#wanted);
    return this.load(this.#wanted.filter((slot) => !this.#unmade.has(slot)));
  }

  /**
   * Switches to the other model set once all of it has loaded. If a file fails, nothing changes.
   */
  async swap(): Promise<void> {
    if (this.swapping.value) return;
    const from = this.current.value;
    const to = from === "sculpt" ? "simple" : "sculpt";
    this.swapping.value = true;
    try {
      await within(SWAP_PATIENCE_MS, this.names.value[to], this.#sets[to].loadAll());
      await Promise.all(this.#wanted.map((slot) => this.#make(slot, SWAP_PATIENCE_MS, to)));
      this.current.value = to;
      // A toy may have been chosen meanwhile.
      void this.want(this.#wanted);
      changeSettings({ set: to });
      announce(fill(words.value.models.swapped, { set: this.names.value[to] }));
    } catch (error) {
      const details = { file: causeOf(error), set: this.names.value[from] };
      complain(fill(words.value.models.kept, details));
    } finally {
      this.swapping.value = false;
    }
  }

  #fetch(slot: SlotId, patienceMs?: number): Promise<unknown> {
    const set = this.#sets[this.current.peek()];
    return within(patienceMs, slot, set.load(slot)).catch((error: unknown) => {
      // A battle's start clears the notices, so it tells of the placeholder again.
      if (this.#placeholders.has(slot) && patienceMs === undefined) return;
      if (!this.#placeholders.has(slot)) this.#placeholders.set(slot, placeholder(slot));
      complain(fill(words.value.models.placeholder, { file: causeOf(error) }));
    });
  }

  #make(slot: SlotId, patienceMs?: number, set = this.current.peek()): Promise<void> {
    const { late, unmade } = words.peek().models;
    return within(patienceMs, late, this.made.load(slot, set)).catch((error: unknown) => {
      this.#unmade.add(slot);
      complain(fill(unmade, { reason: causeOf(error) }));
    });
  }
}
