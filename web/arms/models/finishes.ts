// The shading of the toys' materials: vinyl, brass, wood, cloth, leather, glass. They differ only
// in uniforms, so every toy shares two shaders: one solid and one see-through.

import { type Material, MeshStandardMaterial, type Texture, Vector2, Vector3 } from "three";
import { grainTexture } from "./grain.ts";

interface Finish {
  roughness: number;
  /** How many times brighter than life it reflects the room. */
  gloss: number;
  /** How much its own colour lights its outline: the fuzz on cloth, the glow through vinyl. */
  rim?: number;
  glow?: number;
  /** The strength of the wood, cloth and leather grains, and the size of one tile on the mat. */
  grain?: { mix: [number, number, number]; tile: [number, number] };
  /**
   * The opacity face on, and at the outline. A second value below 0 fades out before the outline.
   */
  opacity?: [number, number];
}

/** By the material's name in the GLB. */
const FINISHES: Partial<Record<string, Finish>> = {
  vinyl: { roughness: 0.24, gloss: 1.5, rim: 0.35 },
  brass: { roughness: 0.24, gloss: 1.5, glow: 0.03 },
  steel: { roughness: 0.22, gloss: 1.4, glow: 0.03 },
  wood: { roughness: 0.48, gloss: 0.9, grain: { mix: [1.25, 0, 0], tile: [44, 11] } },
  cloth: { roughness: 1, gloss: 0.2, rim: 0.8, grain: { mix: [0, 0.36, 0], tile: [3, 3] } },
  leather: { roughness: 0.52, gloss: 0.9, grain: { mix: [0, 0, 0.9], tile: [11, 11] } },
  glow: { roughness: 0.3, gloss: 1, glow: 1.25 },
  glass: { roughness: 0.06, gloss: 1.2, rim: 1.3, opacity: [0, 0.75] },
  soap: { roughness: 0.08, gloss: 1.5, rim: 1.3, glow: 0.8, opacity: [0.36, 2] },
  vapour: { roughness: 1, gloss: 0, glow: 0.5, opacity: [0.5, -3] },
};

/** The grain is fixed to the model, at the same size on the mat however the model is scaled. */
const VERTEX = `
  vec3 grainAt = position;
  #ifdef USE_INSTANCING
    grainAt *= length(instanceMatrix[0].xyz);
  #endif
  vGrain = (grainAt.xz + grainAt.y * vec2(0.2, -0.9) + grainAt.z * vec2(0.13, 0.0)) / grainTile;`;

const COLOUR = `
  if (grainMix != vec3(0.0)) {
    float grain = dot(texture2D(grainMap, vGrain).rgb - 0.5, grainMix);
    // Dark grain is also redder and duller.
    diffuseColor.rgb *= max(1.0 + grain * vec3(0.9, 1.05, 1.15), 0.0);
    roughnessFactor -= grain * 0.25;
  }`;

const LIGHT = `
  float outline = pow(1.0 - saturate(dot(normal, geometryViewDir)), 3.0);
  vec3 reflection = reflectedLight.directSpecular + reflectedLight.indirectSpecular * gloss;
  // A glint or a hit flash that is far brighter than white would only flood the bloom.
  reflection = min(reflection, 3.5);
  vec3 body = min(totalDiffuse + diffuseColor.rgb * outline * rim, 1.45) + diffuseColor.rgb * glow;
  #ifdef OPAQUE
    outgoingLight = body + reflection;
  #else
    // A glint is as bright on clear glass as on anything else, but a faint sheen would grey the
    // toy.
    reflection *= smoothstep(0.04, 0.3, reflection.g);
    float cover = saturate(mix(clarity.x, clarity.y, outline));
    diffuseColor.a = saturate(cover + reflection.g * 0.5);
    outgoingLight = (body * cover + reflection) / max(diffuseColor.a, 0.001);
  #endif`;

let grainMap: Texture | undefined;

/** Gives one of our toys' materials the finish that it is named for. Any other is left as it is. */
export function finish(material: Material): void {
  const chosen = Object.hasOwn(FINISHES, material.name) && FINISHES[material.name];
  const isOurs = material instanceof MeshStandardMaterial && material.vertexColors && !material.map;
  if (!chosen || !isOurs) return;
  const { roughness, gloss, rim = 0, glow = 0, grain, opacity = [1, 1] } = chosen;
  grainMap ??= grainTexture();
  material.roughness = roughness;
  // Without a depth, glass would be blurred with whatever is behind it.
  material.depthWrite = opacity[1] > 0;
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, {
      gloss: { value: gloss },
      rim: { value: rim },
      glow: { value: glow },
      clarity: { value: new Vector2(...opacity) },
      grainMap: { value: grainMap },
      grainMix: { value: new Vector3(...(grain?.mix ?? [])) },
      grainTile: { value: new Vector2(...(grain?.tile ?? [1, 1])) },
    });
    shader.vertexShader = `uniform vec2 grainTile; varying vec2 vGrain;
      ${after(shader.vertexShader, "begin_vertex", VERTEX)}`;
    const coloured = after(shader.fragmentShader, "roughnessmap_fragment", COLOUR);
    shader.fragmentShader = `uniform float gloss, rim, glow; uniform vec2 clarity;
      uniform sampler2D grainMap; uniform vec3 grainMix; varying vec2 vGrain;
      ${coloured.replace("#include <opaque_fragment>", `${LIGHT}\n$&`)}`;
  };
}

function after(shader: string, chunk: string, code: string): string {
  return shader.replace(`#include <${chunk}>`, `$&${code}`);
}
