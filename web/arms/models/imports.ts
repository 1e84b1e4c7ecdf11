// The player's own models. They are read in this browser, kept in its IndexedDB and never sent.

import { signal } from "@preact/signals";
import { type IDBPDatabase, openDB } from "idb";
import { DoubleSide, type Material, MeshPhysicalMaterial, type WebGLRenderer } from "three";
import type { Refusal } from "../../generated/types/glb-check/Refusal.ts";
import { announce, complain } from "../../ui/notices.ts";
import { causeOf, fill } from "../../ui/words.ts";
import { GLB_LIMIT, refusalOf } from "../engine.ts";
import { describe, words } from "../words.ts";
import { fit } from "./fit.ts";
import { HEAVY, lighten } from "./lighten.ts";
import { dispose, type Model, triangles } from "./model.ts";
import { parse } from "./parse.ts";
import { idOf, roomFor, type SlotId } from "./slots.ts";

/** An import as it is stored, under its slot. */
interface Kept {
  version: 1;
  file: string;
  bytes: ArrayBuffer;
  turns: number;
  light: boolean;
}

interface Worn {
  kept: Kept;
  model: Model;
}

export interface HeavyOffer {
  file: string;
  triangles: number;
  answer: (choice: "lighter" | "original" | "cancel") => void;
}

/** Its message is the reason, in the player's language. */
class Refused extends Error {
  constructor(refusal: Refusal) {
    const detail = "detail" in refusal ? refusal.detail : "";
    super(fill(words.value.refusals[refusal.cause], { detail, limit: GLB_LIMIT / 2 ** 20 }));
  }
}

const STORE = "imports";

let opened: Promise<IDBPDatabase> | undefined;

/** Throws where storage is blocked. */
function shelf(): Promise<IDBPDatabase> {
  opened ??= openDB("oddforge-arms", undefined, { upgrade: (it) => it.createObjectStore(STORE) });
  return opened;
}

export class Imports {
  readonly worn = signal<Partial<Record<SlotId, Worn>>>({});
  readonly busy = signal(false);
  readonly offer = signal<HeavyOffer | null>(null);
  /** Settles once the imports of earlier visits are worn. */
  readonly restored: Promise<void>;

  constructor(private readonly renderer: WebGLRenderer) {
    this.restored = this.#restore();
  }

  /** A file that is refused leaves the slot as it was. */
  async bring(slot: SlotId, file: File): Promise<void> {
    this.busy.value = true;
    try {
      if (file.size > GLB_LIMIT) throw new Refused({ cause: "tooLarge" });
      const bytes = await file.arrayBuffer();
      const original = await this.#read(slot, bytes);
      const choice = await this.#ask(file.name, triangles(original));
      if (choice === "cancel") return;
      const light = choice === "lighter";
      const model = light ? await lighten(original) : original;
      await this.restored;
      const worn: Worn = { kept: { version: 1, file: file.name, bytes, turns: 0, light }, model };
      this.#wear(slot, worn);
      const { done, unsaved } = words.value.imports;
      const details = { file: file.name, toy: describe(idOf(slot)).name };
      announce(fill((await this.#keep(slot, worn)) ? done : unsaved, details));
    } catch (error) {
      this.#report(file.name, error);
    } finally {
      this.busy.value = false;
    }
  }

  async turn(slot: SlotId): Promise<void> {
    const old = this.worn.value[slot];
    if (!old) return;
    const turns = (old.kept.turns + 1) % 4;
    const worn = { kept: { ...old.kept, turns }, model: { ...old.model, turns } };
    this.#wear(slot, worn);
    await this.#keep(slot, worn);
  }

  async reset(slot: SlotId): Promise<void> {
    this.#wear(slot, undefined);
    await this.#keep(slot, undefined);
    announce(fill(words.value.imports.wasReset, { toy: describe(idOf(slot)).name }));
  }

  async #read(slot: SlotId, bytes: ArrayBuffer): Promise<Model> {
    const refusal = refusalOf(bytes);
    if (refusal) throw new Refused(refusal);
    const model = fit(await parse(bytes, this.renderer), roomFor(slot), false);
    for (const { material } of model.parts) suitForBattle(material);
    return model;
  }

  async #ask(file: string, count: number): Promise<Parameters<HeavyOffer["answer"]>[0]> {
    if (count <= HEAVY) return "original";
    try {
      return await new Promise((answer) => {
        this.offer.value = { file, triangles: count, answer };
      });
    } finally {
      this.offer.value = null;
    }
  }

  #wear(slot: SlotId, worn: Worn | undefined): void {
    const old = this.worn.value[slot]?.model;
    this.worn.value = { ...this.worn.value, [slot]: worn };
    if (old && old.parts !== worn?.model.parts) dispose(old);
  }

  /** False where storage is blocked or full. */
  async #keep(slot: SlotId, worn: Worn | undefined): Promise<boolean> {
    try {
      const database = await shelf();
      await (worn ? database.put(STORE, worn.kept, slot) : database.delete(STORE, slot));
      return true;
    } catch {
      return false;
    }
  }

  async #restore(): Promise<void> {
    let stored: [SlotId, Partial<Kept> | null][];
    try {
      const { store } = (await shelf()).transaction(STORE);
      const [slots, kept] = await Promise.all([store.getAllKeys(), store.getAll()]);
      stored = slots.map((slot, index) => [slot as SlotId, kept[index]]);
    } catch {
      return;
    }
    for (const [slot, found] of stored) {
      if (found?.version !== 1) continue;
      const kept = found as Kept;
      try {
        const original = await this.#read(slot, kept.bytes);
        const model = kept.light ? await lighten(original) : original;
        this.#wear(slot, { kept, model: { ...model, turns: kept.turns } });
      } catch (error) {
        this.#report(kept.file, error);
      }
    }
  }

  #report(file: string, error: unknown): void {
    const known = error instanceof Refused;
    const { message } = known ? error : new Refused({ cause: "damaged", detail: causeOf(error) });
    complain(fill(words.value.imports.refused, { file, reason: message }));
  }
}

function suitForBattle(material: Material): void {
  // A flat model would vanish whenever the hero walked away.
  material.side = DoubleSide;
  // Refraction draws the whole scene a second time, so glass is made plainly see-through.
  if (material instanceof MeshPhysicalMaterial && material.transmission > 0) {
    material.opacity *= 1 - 0.6 * material.transmission;
    material.transparent = true;
    material.transmission = 0;
  }
}
