// Menu portraits, rendered from each slot's current model.

import { signal } from "@preact/signals";
import { Box3, Object3D, PerspectiveCamera, Scene, Vector2, Vector3 } from "three";
import { Crowd } from "../models/crowd.ts";
import type { ModelLibrary } from "../models/library.ts";
import { EMPTY_MODEL, type Model } from "../models/model.ts";
import type { SlotId } from "../models/slots.ts";
import type { Stage } from "../stage/stage.ts";

const PIXELS = 256;

export class Portraits {
  /** Image addresses by slot. */
  readonly urls = signal<Partial<Record<SlotId, string>>>({});
  readonly #taken = new Map<SlotId, Model>();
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

  /**
   * Renders one outdated portrait, if any. It uses the game's canvas, so draw the frame afterwards.
   */
  takeOne(slots: SlotId[]): boolean {
    const slot = slots.find(
      (slot) => this.models.model(slot) !== (this.#taken.get(slot) ?? EMPTY_MODEL),
    );
    if (!slot) return false;
    this.#model = this.models.model(slot);
    this.#taken.set(slot, this.#model);
    this.#pose(slot.startsWith("hero:"));
    this.urls.value = { ...this.urls.peek(), [slot]: this.#shoot() };
    return true;
  }

  #pose(isHero: boolean): void {
    const { x, y, z } = this.#model.size;
    const yaw = isHero ? -0.35 : -0.75;
    this.#toy.begin(1);
    this.#toy.place({ x: 0, y: -y / 2, z: 0, yaw });
    this.#toy.end();
    const span = Math.max(x, y, z);
    // The flatter the toy, the higher the view.
    const pitch = isHero ? 0.16 : 1.1 - 0.8 * (y / span);
    this.#camera.position.set(0, Math.sin(pitch), Math.cos(pitch)).multiplyScalar(span * 4);
    this.#camera.lookAt(0, 0, 0);
    this.#camera.updateMatrixWorld();
    this.#crop(yaw + (this.#model.turns * Math.PI) / 2);
  }

  /** Narrows the view to the toy's outline. */
  #crop(yaw: number): void {
    this.#camera.clearViewOffset();
    const outline = new Box3();
    const point = new Vector3();
    for (const { geometry } of this.#model.parts) {
      const points = geometry.getAttribute("position");
      for (let at = 0; at < points.count; at += Math.ceil(points.count / 2000)) {
        point.fromBufferAttribute(points, at).applyAxisAngle(Object3D.DEFAULT_UP, yaw);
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
