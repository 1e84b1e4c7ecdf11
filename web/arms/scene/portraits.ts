// Menu portraits, rendered from each slot's current model.

import { signal } from "@preact/signals";
import { Box3, Object3D, PerspectiveCamera, Scene, Vector2, Vector3 } from "three";
import { Crowd } from "../models/crowd.ts";
import type { ModelLibrary } from "../models/library.ts";
import { EMPTY_MODEL, type Model } from "../models/model.ts";
import type { SlotId } from "../models/slots.ts";
import type { Stage } from "../stage/stage.ts";

const PIXELS = 256;

/** How a toy is posed, where that differs from a portrait. */
export interface Shot {
  yaw?: number;
  /** The shares of its height between which it must be in view. */
  span?: [from: number, to: number];
}

export class Portraits {
  /** Image addresses by slot. */
  readonly urls = signal<Partial<Record<SlotId, string>>>({});
  readonly #taken = new Map<SlotId, WeakRef<Model>>();
  readonly #asked: (() => void)[] = [];
  readonly #scene = new Scene();
  readonly #camera = new PerspectiveCamera(20, 1, 1, 40);
  readonly #toy = new Crowd(() => this.#model, false);
  readonly #copy = document.createElement("canvas");
  #model = EMPTY_MODEL;

  constructor(
    private readonly stage: Stage,
    private readonly models: ModelLibrary,
  ) {
    stage.addLightsTo(this.#scene);
    this.#scene.add(this.#toy);
  }

  /** A picture of any model, as `takeOne` gets round to it. */
  ask(model: Model, slot: SlotId, shot: Shot): Promise<string> {
    return new Promise((give) => this.#asked.push(() => give(this.#take(model, slot, shot))));
  }

  /**
   * Renders one outdated portrait, or else one picture that was asked for, if there is any. It uses
   * the game's canvas, so draw the frame afterwards.
   */
  takeOne(slots: SlotId[]): boolean {
    const slot = slots.find((slot) => {
      const model = this.models.model(slot);
      return model !== EMPTY_MODEL && model !== this.#taken.get(slot)?.deref();
    });
    if (!slot) {
      const asked = this.#asked.shift();
      asked?.();
      return asked !== undefined;
    }
    const model = this.models.model(slot);
    this.#taken.set(slot, new WeakRef(model));
    this.urls.value = { ...this.urls.peek(), [slot]: this.#take(model, slot, {}) };
    return true;
  }

  #take(model: Model, slot: SlotId, shot: Shot): string {
    this.#model = model;
    this.#pose(!slot.startsWith("weapon:"), shot);
    return this.#shoot();
  }

  #pose(isUpright: boolean, { yaw = isUpright ? -0.35 : -0.75, span = [0, 1] }: Shot): void {
    const { x, y, z } = this.#model.size;
    this.#toy.begin(1);
    this.#toy.place({ x: 0, y: -y / 2, z: 0, yaw });
    this.#toy.end();
    const longest = Math.max(x, y, z);
    // The flatter the toy, the higher the view.
    const pitch = isUpright ? 0.16 : 1.1 - 0.8 * (y / longest);
    this.#camera.position.set(0, Math.sin(pitch), Math.cos(pitch)).multiplyScalar(longest * 4);
    this.#camera.lookAt(0, 0, 0);
    this.#camera.updateMatrixWorld();
    this.#crop(yaw + (this.#model.turns * Math.PI) / 2, span[0] * y, span[1] * y);
  }

  /** Narrows the view to the toy's outline between two heights. */
  #crop(yaw: number, lowest: number, highest: number): void {
    this.#camera.clearViewOffset();
    const outline = new Box3();
    const point = new Vector3();
    for (const { geometry } of this.#model.parts) {
      const points = geometry.getAttribute("position");
      for (let at = 0; at < points.count; at += Math.ceil(points.count / 2000)) {
        point.fromBufferAttribute(points, at).applyAxisAngle(Object3D.DEFAULT_UP, yaw);
        if (point.y < lowest - 0.01 || point.y > highest + 0.01) continue;
        point.y -= this.#model.size.y / 2;
        outline.expandByPoint(point.project(this.#camera));
      }
    }
    const [centre, size] = [outline.getCenter(new Vector3()), outline.getSize(new Vector3())];
    const side = Math.max(size.x, size.y) * 1.1;
    this.#camera.setViewOffset(2, 2, 1 + centre.x - side / 2, 1 - centre.y - side / 2, side, side);
  }

  #shoot(): string {
    const { renderer } = this.stage;
    const canvas = renderer.domElement;
    const pixels = Math.min(PIXELS, canvas.width, canvas.height);
    const side = pixels / renderer.getPixelRatio();
    const whole = renderer.getSize(new Vector2());

    renderer.setRenderTarget(null);
    renderer.setViewport(0, 0, side, side);
    renderer.setClearAlpha(0);
    renderer.render(this.#scene, this.#camera);
    renderer.setClearAlpha(1);
    renderer.setViewport(0, 0, whole.x, whole.y);

    this.#copy.width = this.#copy.height = pixels;
    this.#copy.getContext("2d")?.drawImage(canvas, 0, pixels - canvas.height);
    return this.#copy.toDataURL();
  }
}
