// The player's own models. They are read in this browser, kept in its IndexedDB and never sent.

import { signal } from "@preact/signals";
import { type IDBPDatabase, openDB } from "idb";
import { DoubleSide, type Material, MeshPhysicalMaterial, type WebGLRenderer } from "three";
import type { Refusal } from "../../generated/types/glb-check/Refusal.ts";
import { announce, complain } from "../../ui/notices.ts";
import { causeOf, fill } from "../../ui/words.ts";
import { GLB_LIMIT, refusalOf } from "../engine.ts";
import { dress } from "../toys/looks.ts";
import { describe, words } from "../words.ts";
import { fit } from "./fit.ts";
import { dispose, type Model, triangles } from "./model.ts";
import { parse } from "./parse.ts";
import { HEAVY_TRIANGLES, simplify } from "./simplify.ts";
import { idOf, type SlotId, sizeOf } from "./slots.ts";

/** An import as it is stored, under its slot. */
interface StoredImport {
  version: 1;
  file: string;
  bytes: ArrayBuffer;
  turns: number;
  light: boolean;
}

interface Import {
  saved: StoredImport;
  model: Model;
}

export interface HeavyOffer {
  file: string;
  triangles: number;
  answer: (choice: "lighter" | "original" | "cancel") => void;
}

/** A refused import. The message is the reason, in the player's language. */
class ImportError extends Error {
  constructor(refusal: Refusal) {
    const detail = "detail" in refusal ? refusal.detail : "";
    super(fill(words.value.refusals[refusal.cause], { detail, limit: GLB_LIMIT / 2 ** 20 }));
  }
}

const STORE = "imports";

let opened: Promise<IDBPDatabase> | undefined;

/** Throws where storage is blocked. */
function openDatabase(): Promise<IDBPDatabase> {
  opened ??= openDB("oddforge-arms", undefined, { upgrade: (it) => it.createObjectStore(STORE) });
  return opened;
}

export class Imports {
  readonly bySlot = signal<Partial<Record<SlotId, Import>>>({});
  readonly busy = signal(false);
  readonly offer = signal<HeavyOffer | null>(null);
  /** Settles once the imports of earlier visits have loaded. */
  readonly restored: Promise<void>;

  constructor(private readonly renderer: WebGLRenderer) {
    this.restored = this.#restore();
  }

  /** Imports a GLB file into a slot. A file that is refused leaves the slot as it was. */
  async add(slot: SlotId, file: File): Promise<void> {
    this.busy.value = true;
    try {
      if (file.size > GLB_LIMIT) throw new ImportError({ cause: "tooLarge" });
      const bytes = await file.arrayBuffer();
      const original = await this.#read(slot, bytes);
      const choice = await this.#ask(file.name, triangles(original));
      if (choice === "cancel") return;
      const light = choice === "lighter";
      const model = light ? await simplify(original) : original;
      await this.restored;
      const imported: Import = {
        saved: { version: 1, file: file.name, bytes, turns: 0, light },
        model,
      };
      this.#set(slot, imported);
      dress(slot);
      const { done, unsaved } = words.value.imports;
      const details = { file: file.name, toy: describe(idOf(slot)).name };
      announce(fill((await this.#store(slot, imported)) ? done : unsaved, details));
    } catch (error) {
      this.#report(file.name, error);
    } finally {
      this.busy.value = false;
    }
  }

  async turn(slot: SlotId): Promise<void> {
    const old = this.bySlot.value[slot];
    if (!old) return;
    const turns = (old.saved.turns + 1) % 4;
    const imported = { saved: { ...old.saved, turns }, model: { ...old.model, turns } };
    this.#set(slot, imported);
    await this.#store(slot, imported);
  }

  async reset(slot: SlotId): Promise<void> {
    this.#set(slot, undefined);
    await this.#store(slot, undefined);
    announce(fill(words.value.imports.wasReset, { toy: describe(idOf(slot)).name }));
  }

  async #read(slot: SlotId, bytes: ArrayBuffer): Promise<Model> {
    const refusal = refusalOf(bytes);
    if (refusal) throw new ImportError(refusal);
    const model = fit(await parse(bytes, this.renderer), sizeOf(slot), false);
    for (const { material } of model.parts) suitForBattle(material);
    return model;
  }

  async #ask(file: string, count: number): Promise<Parameters<HeavyOffer["answer"]>[0]> {
    if (count <= HEAVY_TRIANGLES) return "original";
    try {
      return await new Promise((answer) => {
        this.offer.value = { file, triangles: count, answer };
      });
    } finally {
      this.offer.value = null;
    }
  }

  #set(slot: SlotId, imported: Import | undefined): void {
    const old = this.bySlot.value[slot]?.model;
    this.bySlot.value = { ...this.bySlot.value, [slot]: imported };
    if (old && old.parts !== imported?.model.parts) dispose(old);
  }

  /** Stores or deletes a slot's import. Gives false where storage is blocked or full. */
  async #store(slot: SlotId, imported: Import | undefined): Promise<boolean> {
    try {
      const database = await openDatabase();
      await (imported ? database.put(STORE, imported.saved, slot) : database.delete(STORE, slot));
      return true;
    } catch {
      return false;
    }
  }

  async #restore(): Promise<void> {
    let stored: [SlotId, Partial<StoredImport> | null][];
    try {
      const { store } = (await openDatabase()).transaction(STORE);
      const [slots, saved] = await Promise.all([store.getAllKeys(), store.getAll()]);
      stored = slots.map((slot, index) => [slot as SlotId, saved[index]]);
    } catch {
      return;
    }
    for (const [slot, found] of stored) {
      if (found?.version !== 1) continue;
      const saved = found as StoredImport;
      try {
        const original = await this.#read(slot, saved.bytes);
        const model = saved.light ? await simplify(original) : original;
        this.#set(slot, { saved, model: { ...model, turns: saved.turns } });
      } catch (error) {
        this.#report(saved.file, error);
      }
    }
  }

  #report(file: string, error: unknown): void {
    const known = error instanceof ImportError;
    const { message } = known
      ? error
      : new ImportError({ cause: "damaged", detail: causeOf(error) });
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
