// The small models that are made in code for both model sets: crystals, shots, the turntable.

import {
  BufferAttribute,
  type BufferGeometry,
  CircleGeometry,
  Color,
  ConeGeometry,
  CylinderGeometry,
  MeshStandardMaterial,
  type MeshStandardMaterialParameters,
  OctahedronGeometry,
  SphereGeometry,
} from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { EMPTY_MODEL, type Model } from "../models/model.ts";

export const CRYSTAL = colouredModel(
  [[new OctahedronGeometry(0.27).scale(1, 1.55, 1), "#00a2e8"]],
  {
    emissive: "#0090ff",
    emissiveIntensity: 0.7,
    roughness: 0.7,
    flatShading: true,
  },
);

/** Hangs over the hero, and shows through whatever stands in front. */
export const POINTER = colouredModel([[new CircleGeometry(0.36, 3, -Math.PI / 2), "#fff8ea"]], {
  emissive: "#fff8ea",
  emissiveIntensity: 0.3,
  transparent: true,
  depthTest: false,
});

export const TURNTABLE_HEIGHT = 0.34;

export const TURNTABLE = colouredModel([
  [new CylinderGeometry(2.2, 2.3, 0.14, 64).translate(0, 0.07, 0), "#c99a3c"],
  [new CylinderGeometry(2.05, 2.1, 0.18, 64).translate(0, 0.23, 0), "#e8502c"],
  [new CylinderGeometry(1.85, 1.85, 0.02, 64).translate(0, TURNTABLE_HEIGHT - 0.01, 0), "#20305a"],
]);

export interface Shot {
  model: Model;
  /** The colour of its trail and its burst. */
  color: Color;
}

const PELLET: Shot = {
  model: colouredModel([[ball(0.3), "#ffe9b8"]]),
  color: new Color("#ffe9b8"),
};

const SHOTS: Partial<Record<string, Shot>> = {
  duck: {
    color: new Color(1.6, 0.9, 0.15),
    model: colouredModel([
      [ball(0.27).scale(1, 0.85, 1.3), "#ffd21f"],
      [ball(0.19).translate(0, 0.27, 0.2), "#ffd21f"],
      [new ConeGeometry(0.1, 0.22, 8).rotateX(Math.PI / 2).translate(0, 0.25, 0.44), "#ff6a13"],
    ]),
  },
  toaster: {
    color: new Color(1.2, 0.7, 0.25),
    model: colouredModel([
      [new RoundedBoxGeometry(0.6, 0.12, 0.62, 1, 0.06), "#a8561b"],
      [ball(0.2).scale(1.85, 0.32, 1).translate(0, 0, 0.27), "#a8561b"],
      [new RoundedBoxGeometry(0.46, 0.16, 0.56, 1, 0.06).translate(0, 0, 0.04), "#ffd98a"],
    ]),
  },
  teapot: {
    color: new Color(1.5, 0.55, 0.15),
    model: colouredModel(
      [
        [ball(0.36), "#e8791c"],
        [new ConeGeometry(0.3, 0.6, 12).rotateX(-Math.PI / 2).translate(0, 0, -0.48), "#e8791c"],
      ],
      { emissive: "#c2410c", emissiveIntensity: 0.6 },
    ),
  },
  "bubble-gun": {
    color: new Color(0.9, 0.7, 1.5),
    model: colouredModel([[ball(0.48), "#d9c2ff"]], {
      emissive: "#8f6bff",
      emissiveIntensity: 0.5,
      roughness: 0.05,
      transparent: true,
      opacity: 0.55,
      depthWrite: false,
    }),
  },
};

export function shotOf(shooter: string): Shot {
  return SHOTS[shooter] ?? PELLET;
}

function ball(radius: number): BufferGeometry {
  return new SphereGeometry(radius, 14, 10);
}

export function colouredModel(
  pieces: [BufferGeometry, string][],
  finish: MeshStandardMaterialParameters = {},
): Model {
  const painted = pieces.map(([shape, paint]) => {
    const piece = shape.index ? shape.toNonIndexed() : shape;
    const rgb = new Color(paint).toArray();
    const colors = new Float32Array(piece.getAttribute("position").count * 3);
    for (let at = 0; at < colors.length; at += 3) colors.set(rgb, at);
    return piece.setAttribute("color", new BufferAttribute(colors, 3));
  });
  const material = new MeshStandardMaterial({ vertexColors: true, roughness: 0.35, ...finish });
  return { ...EMPTY_MODEL, parts: [{ geometry: mergeGeometries(painted), material }] };
}
