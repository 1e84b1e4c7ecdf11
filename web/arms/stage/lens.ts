// The camera's lens: gentle bloom, the shallow focus that makes things look small, and a vignette.

import {
  DepthTexture,
  HalfFloatType,
  type PerspectiveCamera,
  Vector2,
  Vector3,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { UnrealBloomPass } from "three/addons/postprocessing/UnrealBloomPass.js";

/** The blur of the farthest things, as a share of the picture's height. */
const WIDEST_BLUR = 0.011;

const DEVELOP = `
  uniform sampler2D tDepth;
  uniform vec3 nearFarFocus;
  uniform vec2 widestBlur;

  // From 0, within about a fifth of the focus's distance, to 1.
  float blurAt(vec2 at) {
    float near = nearFarFocus.x, far = nearFarFocus.y;
    float away = near * far / (far - texture2D(tDepth, at).r * (far - near));
    return clamp((abs(1.0 - nearFarFocus.z / away) - 0.17) * 1.9, 0.0, 1.0);
  }

  vec4 develop() {
    vec4 light = texture2D(tDiffuse, vUv);
    float blur = widestBlur.y > 0.0 ? blurAt(vUv) : 0.0;
    if (blur > 0.03) {
      float total = 1.0;
      for (float tap = 0.5; tap < 20.0; tap++) {
        float reach = blur * sqrt(tap / 20.0);
        vec2 at = vUv + vec2(cos(tap * 2.39996), sin(tap * 2.39996)) * reach * widestBlur;
        // What is sharp does not bleed into the blur behind it.
        float weight = step(reach * 0.7, blurAt(at));
        light += min(texture2D(tDiffuse, at), 4.0) * weight;
        total += weight;
      }
      light /= total;
    }
    vec2 aside = vUv - 0.5;
    light.rgb *= 1.0 - 0.5 * smoothstep(0.08, 0.55, dot(aside, aside));
    return light;
  }

  void main()`;

export class Lens {
  /** The scene is drawn here, in linear light. */
  readonly film = new WebGLRenderTarget(1, 1, {
    type: HalfFloatType,
    depthTexture: new DepthTexture(1, 1),
  });
  readonly #bloom = new UnrealBloomPass(new Vector2(1, 1), 0.2, 0.55, 1.5);
  readonly #output = new OutputPass();
  readonly #nearFarFocus = new Vector3();
  readonly #widestBlur = new Vector2();

  constructor() {
    const { material } = this.#output;
    material.fragmentShader = material.fragmentShader
      .replace("texture2D( tDiffuse, vUv )", "develop()")
      .replace("void main()", DEVELOP);
    Object.assign(material.uniforms, {
      tDepth: { value: this.film.depthTexture },
      nearFarFocus: { value: this.#nearFarFocus },
      widestBlur: { value: this.#widestBlur },
    });
    this.#output.renderToScreen = true;
  }

  /** In device pixels. */
  resize(width: number, height: number, antialias: boolean): void {
    this.film.samples = antialias ? 4 : 0;
    this.film.dispose();
    this.film.setSize(width, height);
    this.#bloom.setSize(width, height);
  }

  /** Puts the film on the canvas. Bloom and blur, which cost the most, are only for `dreamy`. */
  develop(
    renderer: WebGLRenderer,
    camera: PerspectiveCamera,
    focus: number,
    dreamy: boolean,
  ): void {
    const { film } = this;
    this.#nearFarFocus.set(camera.near, camera.far, focus);
    this.#widestBlur.set(film.height / film.width, 1).multiplyScalar(dreamy ? WIDEST_BLUR : 0);
    if (dreamy) this.#bloom.render(renderer, film, film, 0, false);
    this.#output.render(renderer, film, film, 0, false);
  }
}
