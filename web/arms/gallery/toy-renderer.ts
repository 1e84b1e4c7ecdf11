// Renders one toy at a time onto a canvas, with the game's own loader, mat and lights.

import { Color, MathUtils, PerspectiveCamera, Vector3 } from "three";
import { Crowd } from "../models/crowd.ts";
import { EMPTY_MODEL, type Model } from "../models/model.ts";
import { ModelSet } from "../models/sets.ts";
import { ContactShadows } from "../stage/contact-shadows.ts";
import { CuttingMat } from "../stage/mat.ts";
import { Stage } from "../stage/stage.ts";

export interface View {
  /** The camera's angle above the mat, in degrees. */
  pitch: number;
  /** The toy's turn, in degrees. */
  yaw: number;
  /** How much of the mat the picture spans. Without it, the toy fills the picture. */
  span?: number;
  /** Multiplies the toy's size. */
  scale?: number;
}

const RENDER_OPTIONS = { pixelRatio: 1, bloom: false, antialias: true, shadows: true };

const BACKDROP = new Color("#2a3f6a");

export class ToyRenderer {
  readonly sets: ModelSet[];
  readonly #camera = new PerspectiveCamera(20, 1, 1, 200);
  readonly #stage = new Stage(document.createElement("canvas"), this.#camera);
  readonly #toy = new Crowd(() => this.#model);
  /** The pictures that are waiting, one for each canvas however often it asks. */
  readonly #queue = new Map<HTMLCanvasElement, () => void>();
  readonly #contact = new ContactShadows(1);
  #model = EMPTY_MODEL;
  #taken = 0;

  /** Throws where there is no WebGL. */
  constructor() {
    const open = (folder: string): ModelSet =>
      new ModelSet(new URL(`../models/${folder}/`, document.baseURI), this.#stage.renderer);
    this.sets = [open("sculpt"), open("simple")];
    const { scene } = this.#stage;
    scene.background = BACKDROP;
    scene.fog?.color.copy(BACKDROP);
    // The toy stands between the printed lines, with most of the mat behind it.
    scene.add(new CuttingMat(47, 48).translateX(2.5).translateZ(-27.5), this.#contact, this.#toy);
    this.#contact.position.y = 0.01;
  }

  /** Settles once the picture is on `canvas`. One is taken each frame, so the page stays alive. */
  render(model: Model, view: View, canvas: HTMLCanvasElement): Promise<void> {
    if (this.#queue.size === 0) requestAnimationFrame(() => this.#next());
    return new Promise((taken) => {
      this.#queue.set(canvas, () => {
        this.#take(model, view, canvas);
        taken();
      });
    });
  }

  #next(): void {
    const [first] = this.#queue;
    if (!first) return;
    this.#queue.delete(first[0]);
    first[1]();
    if (this.#queue.size > 0) requestAnimationFrame(() => this.#next());
  }

  #take(model: Model, { pitch, yaw, span, scale = 1 }: View, canvas: HTMLCanvasElement): void {
    const { x, y, z } = model.size.clone().multiplyScalar(scale);
    this.#model = model;
    this.#toy.begin(1);
    this.#toy.place({ x: 0, y: 0, z: 0, yaw: MathUtils.degToRad(yaw), scale });
    this.#contact.count = 0;
    this.#contact.lay(0, 0, MathUtils.degToRad(yaw), x * 0.7, z * 0.7);
    this.#toy.end();

    const seen =
      span ?? Math.max(y, Math.hypot(x, z) * 0.85, model.size.length() * scale * 0.72) * 1.2;
    // A flat toy is seen from higher up, since from the side it would be a line.
    const height = Math.max(pitch, 62 - (70 * y) / Math.max(x, z));
    const distance = seen / 2 / Math.tan(MathUtils.degToRad(this.#camera.fov / 2));
    const focus = new Vector3(0, y / 2, 0);
    this.#camera.position.setFromSphericalCoords(distance, MathUtils.degToRad(90 - height), 0);
    this.#camera.position.add(focus);
    this.#camera.lookAt(focus);

    const pixels = Math.max(1, Math.round(canvas.clientWidth * Math.min(devicePixelRatio, 2)));
    this.#stage.resize(pixels, pixels, RENDER_OPTIONS);
    // Shadows are redrawn only as time passes, so each picture is a second after the last.
    this.#stage.draw(focus, seen, ++this.#taken * 1000);
    canvas.width = canvas.height = pixels;
    canvas.getContext("2d")?.drawImage(this.#stage.renderer.domElement, 0, 0);
  }
}
