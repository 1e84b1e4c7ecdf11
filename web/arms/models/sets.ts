// A folder of models with its manifest. Each file is fetched and fitted once.

import {
  BoxGeometry,
  CapsuleGeometry,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  type WebGLRenderer,
} from "three";
import { withLevels } from "./detail.ts";
import { finish } from "./finishes.ts";
import { fit } from "./fit.ts";
import type { Model } from "./model.ts";
import { parse } from "./parse.ts";
import { type SlotId, sizeOf } from "./slots.ts";

export const SETS = ["sculpt", "simple"] as const;

export type SetId = (typeof SETS)[number];

export function isSet(name: string): name is SetId {
  return SETS.some((set) => set === name);
}

/** The turn about Y that makes a model face +Z, by the way that it faces in its file. */
const TURNS = { "+z": 0, "-x": Math.PI / 2, "-z": Math.PI, "+x": -Math.PI / 2 };

type Facing = keyof typeof TURNS;

interface Manifest {
  name: string;
  faces: Facing | Partial<Record<SlotId, Facing>>;
  slots: Partial<Record<SlotId, string>>;
}

export class ModelSet {
  readonly loaded = new Map<SlotId, Model>();
  readonly #loading = new Map<SlotId, Promise<Model>>();
  #manifest?: Promise<Manifest>;

  constructor(
    private readonly folder: URL,
    private readonly renderer: WebGLRenderer,
  ) {}

  /** A failure is not remembered, here or in `load`, so that asking again tries again. */
  manifest(): Promise<Manifest> {
    this.#manifest ??= this.#fetch("manifest.json")
      .then((response): Promise<Manifest> => response.json())
      .catch((cause: unknown) => {
        this.#manifest = undefined;
        throw new Error("manifest.json", { cause });
      });
    return this.#manifest;
  }

  /** Loads a slot's model. An error's message is the name of the file that failed. */
  load(slot: SlotId): Promise<Model> {
    let loading = this.#loading.get(slot);
    if (!loading) {
      loading = this.#read(slot);
      this.#loading.set(slot, loading);
      loading.catch(() => this.#loading.delete(slot));
    }
    return loading;
  }

  async loadAll(): Promise<void> {
    const { slots } = await this.manifest();
    await Promise.all(Object.keys(slots).map((slot) => this.load(slot as SlotId)));
  }

  async #read(slot: SlotId): Promise<Model> {
    const { faces, slots } = await this.manifest();
    const file = slots[slot];
    if (!file) throw new Error(slot);
    try {
      const bytes = await (await this.#fetch(file)).arrayBuffer();
      const scene = await parse(bytes, this.renderer);
      scene.rotateY(TURNS[typeof faces === "string" ? faces : (faces[slot] ?? "+z")]);
      const model = await modelIn(scene, slot, true);
      this.loaded.set(slot, model);
      return model;
    } catch (cause) {
      throw new Error(file, { cause });
    }
  }

  async #fetch(file: string): Promise<Response> {
    const response = await fetch(new URL(encodeURIComponent(file), this.folder));
    if (!response.ok) throw new Error(file);
    return response;
  }
}

/** Fits a scene to its slot, with its joints and finishes. A hero needs no levels of detail. */
export async function modelIn(scene: Object3D, slot: SlotId, hasLevels: boolean): Promise<Model> {
  const whole = fit(scene, sizeOf(slot), true);
  for (const { material } of whole.parts) finish(material);
  return hasLevels && !slot.startsWith("hero:") ? withLevels(whole) : whole;
}

/** Stands in for a file that failed to load. */
export function placeholder(slot: SlotId): Model {
  const color = slot.startsWith("enemy:") ? "#e5484d" : "#ffe9b8";
  // These two are spread to the width of the arena, under the mat.
  const isFloor = slot === "prop:bench" || slot === "prop:mat-frame";
  const shape = isFloor ? new BoxGeometry(1, 0.001, 1) : new CapsuleGeometry(0.5, 0.6, 6, 12);
  return fit(new Mesh(shape, new MeshStandardMaterial({ color })), sizeOf(slot), false);
}
