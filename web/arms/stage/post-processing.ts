// Post-processing: gentle bloom, the shallow focus that makes things look small, and a vignette.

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

const SHADER_CODE = `
  uniform sampler2D tDepth;
  uniform vec3 nearFarFocus;
  uniform vec2 widestBlur;

  // From 0, within about a fifth of the focus's distance, to 1.
  float blurAt(vec2 at) {
    float near = nearFarFocus.x, far = nearFarFocus.y;
    float away = near * far / (far - texture2D(tDepth, at).r * (far - near));
    return clamp((abs(1.0 - nearFarFocus.z / away) - 0.17) * 1.9, 0.0, 1.0);
  }

  vec4 postProcess() {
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

export class PostProcessing {
  /** The scene is drawn here, in linear light. */
  readonly target = new WebGLRenderTarget(1, 1, {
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
      .replace("texture2D( tDiffuse, vUv )", "postProcess()")
      .replace("void main()", SHADER_CODE);
    Object.assign(material.uniforms, {
      tDepth: { value: this.target.depthTexture },
      nearFarFocus: { value: this.#nearFarFocus },
      widestBlur: { value: this.#widestBlur },
    });
    this.#output.renderToScreen = true;
  }

  /** In device pixels. */
  resize(width: number, height: number, antialias: boolean): void {
    this.target.samples = antialias ? 4 : 0;
    this.target.dispose();
    this.target.setSize(width, height);
    this.#bloom.setSize(width, height);
  }

  /** Draws `target` onto the canvas. Bloom and blur cost the most, so they are optional. */
  render(
    renderer: WebGLRenderer,
    camera: PerspectiveCamera,
    focus: number,
    bloomAndBlur: boolean,
  ): void {
    const { target } = this;
    this.#nearFarFocus.set(camera.near, camera.far, focus);
    this.#widestBlur
      .set(target.height / target.width, 1)
      .multiplyScalar(bloomAndBlur ? WIDEST_BLUR : 0);
    if (bloomAndBlur) this.#bloom.render(renderer, target, target, 0, false);
    this.#output.render(renderer, target, target, 0, false);
  }
}
