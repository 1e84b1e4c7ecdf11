// The renderer and the lit scene: what turns toys into a picture.

import {
  ACESFilmicToneMapping,
  Color,
  Fog,
  type PerspectiveCamera,
  Scene,
  type Vector3,
  WebGLRenderer,
} from "three";
import { Lights } from "./lights.ts";
import { PostProcessing } from "./post-processing.ts";

/** A quality level's settings. None changes a toy's shader, so a switch causes no freeze. */
export interface RenderOptions {
  pixelRatio: number;
  bloom: boolean;
  antialias: boolean;
  shadows: boolean;
}

/** The brief's limit of 30 shadow updates a second, in milliseconds. */
const SHADOW_INTERVAL = 1000 / 30;

/** The dark of the workshop beyond the lamp's reach. */
const ROOM = "#4a2e1c";

export class Stage {
  readonly renderer: WebGLRenderer;
  readonly scene = new Scene();
  /** The latest frame's main pass, and how many shadow passes there have been. */
  readonly cost = { calls: 0, triangles: 0, shadowPasses: 0 };
  readonly #lights: Lights;
  readonly #postProcessing = new PostProcessing();
  readonly #fog = new Fog(ROOM);
  #bloom = false;
  #size = "";
  #shadowsAt = -Infinity;

  /** Throws where there is no WebGL. */
  constructor(
    canvas: HTMLCanvasElement,
    private readonly camera: PerspectiveCamera,
  ) {
    this.renderer = new WebGLRenderer({ canvas, powerPreference: "high-performance" });
    this.renderer.toneMapping = ACESFilmicToneMapping;
    this.renderer.shadowMap.enabled = true;
    this.renderer.shadowMap.autoUpdate = false;
    this.scene.background = new Color(ROOM);
    this.scene.fog = this.#fog;
    this.#lights = new Lights(this.renderer, this.scene);
    this.#countMainPass();
  }

  /** Matches the drawing buffer to the canvas. Cheap when nothing has changed. */
  resize(width: number, height: number, options: RenderOptions): void {
    this.#lights.renderEnvironment(this.renderer);
    this.#bloom = options.bloom;
    this.#lights.shadows = options.shadows;
    const size = [width, height, options.pixelRatio, options.antialias].join();
    if (size === this.#size) return;
    this.#size = size;
    this.renderer.setDrawingBufferSize(width, height, options.pixelRatio);
    const { domElement } = this.renderer;
    this.#postProcessing.resize(domElement.width, domElement.height, options.antialias);
  }

  /** Shadows are cast within `reach` of `focus`. `now` is in milliseconds. */
  draw(focus: Vector3, reach: number, now: number): void {
    // A millisecond of slack keeps every second frame at 60 Hz, whose clock is rounded.
    const due = now - this.#shadowsAt >= SHADOW_INTERVAL - 1;
    if (due && this.#lights.needsShadows) {
      this.#shadowsAt = Math.max(now, this.#shadowsAt + SHADOW_INTERVAL);
      this.#lights.follow(focus, reach);
      this.renderer.shadowMap.needsUpdate = true;
      this.cost.shadowPasses++;
    }
    const distance = this.camera.position.distanceTo(focus);
    this.#fog.near = distance + 14;
    this.#fog.far = distance + 50;
    this.renderer.setRenderTarget(this.#postProcessing.target);
    this.renderer.render(this.scene, this.camera);
    this.#postProcessing.render(this.renderer, this.camera, distance, this.#bloom);
  }

  /** Has the next frame cast its shadows anew, however soon it comes. */
  forgetShadows(): void {
    this.#shadowsAt = -Infinity;
  }

  /** Lights another scene like this one, without shadows. */
  addLightsTo(scene: Scene): void {
    this.#lights.addLightsTo(scene);
  }

  /** The shadow pass runs inside the main one, so the count starts again when it is done. */
  #countMainPass(): void {
    const { info, shadowMap } = this.renderer;
    const castShadows = shadowMap.render.bind(shadowMap);
    shadowMap.render = (...pass) => {
      castShadows(...pass);
      info.reset();
    };
    this.scene.onAfterRender = () => {
      this.cost.calls = info.render.calls;
      this.cost.triangles = info.render.triangles;
    };
  }
}
