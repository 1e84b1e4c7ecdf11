// Gives each slot's model: the player's import, else the current set's model, else a placeholder.

import { signal } from "@preact/signals";
import type { WebGLRenderer } from "three";
import { announce, complain } from "../../ui/notices.ts";
import { causeOf, fill } from "../../ui/words.ts";
import { changeSettings, settings } from "../saved.ts";
import { words } from "../words.ts";
import { Imports } from "./imports.ts";
import { EMPTY_MODEL, type Model } from "./model.ts";
import { ModelSet, placeholder } from "./sets.ts";
import type { SlotId } from "./slots.ts";

const SETS = ["sculpt", "simple"] as const;

type SetId = (typeof SETS)[number];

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
  readonly current = signal<SetId>(settings.value.set === "simple" ? "simple" : "sculpt");
  /** The sets' names, from their manifests. */
  readonly names = signal({ sculpt: "Sculpt3D", simple: "Simple3D" });
  readonly swapping = signal(false);
  readonly #sets: Record<SetId, ModelSet>;
  readonly #placeholders = new Map<SlotId, Model>();

  constructor(renderer: WebGLRenderer) {
    const open = (id: SetId): ModelSet =>
      new ModelSet(new URL(`models/${id}/`, document.baseURI), renderer);
    this.#sets = { sculpt: open("sculpt"), simple: open("simple") };
    this.imports = new Imports(renderer);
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
    const set = this.#sets[this.current.peek()];
    const loads = slots.map((slot) =>
      within(patienceMs, slot, set.load(slot)).catch((error: unknown) => {
        // A battle's start clears the notices, so it tells of the placeholder again.
        if (this.#placeholders.has(slot) && patienceMs === undefined) return;
        if (!this.#placeholders.has(slot)) this.#placeholders.set(slot, placeholder(slot));
        complain(fill(words.value.models.placeholder, { file: causeOf(error) }));
      }),
    );
    await Promise.all(loads);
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
      this.current.value = to;
      changeSettings({ set: to });
      announce(fill(words.value.models.swapped, { set: this.names.value[to] }));
    } catch (error) {
      const details = { file: causeOf(error), set: this.names.value[from] };
      complain(fill(words.value.models.kept, details));
    } finally {
      this.swapping.value = false;
    }
  }
}
