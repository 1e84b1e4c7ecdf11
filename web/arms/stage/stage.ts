// The renderer and the lit scene: what turns toys into a picture.

import {
  ACESFilmicToneMapping,
  type Camera,
  Color,
  HalfFloatType,
  Scene,
  Vector2,
  type Vector3,
  WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
import { UnrealBloomPass } from "three/addons/postprocessing/UnrealBloomPass.js";
import { Lights } from "./lights.ts";

/** What a frame may spend. No choice here changes a toy's shader, so none causes a freeze. */
export interface Finish {
  pixelRatio: number;
  bloom: boolean;
  antialias: boolean;
  shadows: boolean;
}

/** The brief's limit of 30 shadow updates a second, in milliseconds. */
const SHADOW_INTERVAL = 1000 / 30;

export class Stage {
  readonly renderer: WebGLRenderer;
  readonly scene = new Scene();
  /** The latest frame's main pass, and how many shadow passes there have been. */
  readonly cost = { calls: 0, triangles: 0, shadowPasses: 0 };
  readonly #lights: Lights;
  readonly #composer: EffectComposer;
  readonly #main: RenderPass;
  readonly #bloom = new UnrealBloomPass(new Vector2(1, 1), 0.22, 0.5, 1.4);
  #size = "";
  #shadowsAt = -Infinity;

  /** Throws where there is no WebGL. */
  constructor(canvas: HTMLCanvasElement, camera: Camera) {
    this.renderer = new WebGLRenderer({ canvas, powerPreference: "high-performance" });
    this.renderer.toneMapping = ACESFilmicToneMapping;
    this.renderer.shadowMap.enabled = true;
    this.renderer.shadowMap.autoUpdate = false;
    this.scene.background = new Color("#1b120c");
    this.#lights = new Lights(this.renderer, this.scene);

    const target = new WebGLRenderTarget(1, 1, { type: HalfFloatType });
    this.#composer = new EffectComposer(this.renderer, target);
    this.#main = new RenderPass(this.scene, camera);
    for (const pass of [this.#main, this.#bloom, new OutputPass()]) this.#composer.addPass(pass);
    this.#countMainPass();
  }

  /** Matches the drawing buffer to the canvas. Cheap when nothing has changed. */
  resize(width: number, height: number, finish: Finish): void {
    this.#bloom.enabled = finish.bloom;
    this.#lights.shadows = finish.shadows;
    const size = [width, height, finish.pixelRatio, finish.antialias].join();
    if (size === this.#size) return;
    this.#size = size;
    this.renderer.setDrawingBufferSize(width, height, finish.pixelRatio);
    for (const target of [this.#composer.renderTarget1, this.#composer.renderTarget2]) {
      target.samples = finish.antialias ? 4 : 0;
      target.dispose();
    }
    this.#composer.setPixelRatio(finish.pixelRatio);
    this.#composer.setSize(width, height);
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
    this.#composer.render();
  }

  /** Lights another scene like this one, without shadows. */
  lend(scene: Scene): void {
    this.#lights.lend(scene);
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
