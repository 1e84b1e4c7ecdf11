// The models of toys that are made from recipes. The mesher is downloaded when the first is needed.

import type { WebGLRenderer } from "three";
import type { Form } from "../toys/mesher-worker.ts";
import { dispose, type Model } from "./model.ts";
import { parse } from "./parse.ts";
import { isSet, modelIn, type SetId } from "./sets.ts";
import { codeIn, type SlotId } from "./slots.ts";

interface Making {
  slot: SlotId;
  model?: Model;
  done: Promise<void>;
  unwanted: AbortController;
}

export class MadeToys {
  /** By the set and the slot. */
  readonly #toys = new Map<string, Making>();

  constructor(private readonly renderer: WebGLRenderer) {}

  model(slot: SlotId, set: SetId): Model | undefined {
    return this.#toys.get(`${set} ${slot}`)?.model;
  }

  /** A new model of a made slot, which the caller disposes of. */
  async make(slot: SlotId, form: Form, signal?: AbortSignal): Promise<Model> {
    const { mesh } = await import("../toys/mesher.ts");
    const glb = await mesh(codeIn(slot) ?? "", form, signal);
    return modelIn(await parse(glb, this.renderer), slot, isSet(form));
  }

  /** Settles once the toy is finished, or no longer wanted. Until then its draft stands in. */
  load(slot: SlotId, set: SetId): Promise<void> {
    const key = `${set} ${slot}`;
    const known = this.#toys.get(key);
    if (known) return known.done;
    const making: Making = { slot, done: Promise.resolve(), unwanted: new AbortController() };
    this.#toys.set(key, making);
    making.done = this.#makeInTurn(making, set).catch((error: unknown) => {
      if (making.unwanted.signal.aborted) return;
      this.#drop(key);
      throw error;
    });
    return making.done;
  }

  keepOnly(slots: SlotId[]): void {
    for (const [key, { slot }] of this.#toys) if (!slots.includes(slot)) this.#drop(key);
  }

  async #makeInTurn(making: Making, set: SetId): Promise<void> {
    // A horde of drafts would have no levels of detail.
    const hasDraft = set === "sculpt" && !making.slot.startsWith("enemy:");
    for (const form of hasDraft ? (["draft", set] as const) : [set]) {
      const model = await this.make(making.slot, form, making.unwanted.signal);
      if (making.model) dispose(making.model);
      making.model = model;
    }
  }

  #drop(key: string): void {
    const { model, unwanted } = this.#toys.get(key) ?? {};
    this.#toys.delete(key);
    unwanted?.abort();
    if (model) dispose(model);
  }
}
