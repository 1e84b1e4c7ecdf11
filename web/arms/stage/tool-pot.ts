// The pot of tools by the mat, whose shadows reach the middle of the arena.

import {
  type BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  SphereGeometry,
  TorusGeometry,
  Vector3,
} from "three";
import type { Model } from "../models/model.ts";
import { colouredModel } from "../scene/procedural-models.ts";

type Piece = [shape: BufferGeometry, colour: string];

export const TOOL_POT_AT = [-29.6, 12.6] as const;

/** Each tool, the radians that it leans to the south, and the radians that it leans to the east. */
export const TOOLS = [
  ["brush", -0.42, -0.1],
  ["scissors", -0.15, -0.2],
  ["pencil", 0.1, 0.05],
  ["brush", 0.3, -0.16],
  ["pencil", 0.5, -0.05],
] as const;

export type Tool = (typeof TOOLS)[number][0];

const [BRASS, STEEL] = ["#d9a441", "#c9d2dc"];

function rod(from: number, to: number, foot: number, top = foot): BufferGeometry {
  return new CylinderGeometry(top, foot, to - from, 12).translate(0, (from + to) / 2, 0);
}

const SHAPES: Record<Tool, () => Piece[]> = {
  brush: () => [
    [rod(0, 7.6, 0.15, 0.28), "#1f8f7a"],
    [rod(7.6, 8.8, 0.28), BRASS],
    [new SphereGeometry(0.42, 12, 8).scale(1, 1.5, 1).translate(0, 9.3, 0), "#7a4424"],
    [new ConeGeometry(0.36, 1.2, 12).translate(0, 10.2, 0), "#e8502c"],
  ],
  pencil: () => [
    [rod(0, 8, 0.32), "#f5b820"],
    [rod(8, 9.1, 0.32, 0.1), "#f0d2a0"],
    [rod(9.1, 9.6, 0.1, 0), "#26262e"],
  ],
  scissors: () =>
    [-1, 1].flatMap((side): Piece[] => [
      [rod(0, 8.2, 0.05, 0.26).rotateX(side * 0.06), STEEL],
      [
        new TorusGeometry(0.7, 0.2, 8, 20)
          .scale(1, 1.35, 1)
          .rotateY(Math.PI / 2)
          .translate(0, 9, side * 0.92),
        "#e8502c",
      ],
    ]),
};

const POT: Piece[] = [
  [rod(0, 4, 2, 2.4), "#f2e2bc"],
  [rod(1.6, 2.5, 2.19, 2.28), "#2456b8"],
  [rod(4, 4.02, 2.15), "#3a2414"],
  [new TorusGeometry(2.3, 0.16, 8, 28).rotateX(Math.PI / 2).translate(0, 4, 0), BRASS],
];

const standing = TOOLS.flatMap(([tool, south, east]) =>
  SHAPES[tool]().map(
    ([shape, colour]): Piece => [shape.rotateX(south * 0.7).rotateZ(-east), colour],
  ),
);

export const TOOL_POT: Model = {
  ...colouredModel([...POT, ...standing]),
  size: new Vector3(4.8, 11, 4.8),
};
