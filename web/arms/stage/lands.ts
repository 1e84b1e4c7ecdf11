// A quest's land, as a model railway would have it: felt on the mat, and scenery along its edges.

import {
  type BufferGeometry,
  CapsuleGeometry,
  ConeGeometry,
  CylinderGeometry,
  DodecahedronGeometry,
  SphereGeometry,
} from "three";
import type { Land } from "../../generated/types/arena/Land.ts";
import type { Pose } from "../models/crowd.ts";
import { scatter } from "../models/grain.ts";
import type { Model } from "../models/model.ts";
import { colouredModel } from "../scene/procedural-models.ts";

type Piece = [shape: BufferGeometry, colour: string];

interface Dressing {
  /** The mat's colour, and two of felt. All are dark enough for every toy to stand out. */
  felts: [string, string, string];
  /** A small mark that is stitched all over, in SVG's notation, and its thread. */
  stitch: [path: string, colour: string];
  /** About one unit tall. */
  scenery: () => Piece[];
}

const GRASS = "M-.3 0L-.45 -.45M0 0V-.65M.3 0L.45 -.45";
const WAVE = "M-.9 0Q-.45 -.5 0 0T.9 0";

const trunk = (height: number): Piece => [
  new CylinderGeometry(0.05, 0.08, height, 6).translate(0, height / 2, 0),
  "#7a4a28",
];
const bush = (x: number, y: number, radius: number, colour: string): Piece => [
  new SphereGeometry(radius, 8, 6).translate(x, y, 0),
  colour,
];
const rock = (x: number, radius: number, colour: string): Piece => [
  new DodecahedronGeometry(radius).rotateY(x * 5).translate(x, radius * 0.6, 0),
  colour,
];
const fir = (lower: string, upper: string): Piece[] => [
  trunk(0.3),
  [new ConeGeometry(0.36, 0.55, 8).translate(0, 0.45, 0), lower],
  [new ConeGeometry(0.25, 0.45, 8).translate(0, 0.8, 0), upper],
];
const palm = (): Piece[] => [
  trunk(0.85),
  ...[0, 1, 2, 3, 4].map((leaf): Piece => {
    const frond = new SphereGeometry(0.26, 6, 4).scale(1, 0.15, 0.4).translate(0.22, 0, 0);
    return [
      frond
        .rotateZ(-0.35)
        .rotateY(leaf * 1.26)
        .translate(0, 0.9, 0),
      "#35a84a",
    ];
  }),
];

const DRESSINGS: Record<Land, Dressing> = {
  snow: {
    felts: ["#3b5470", "#59728c", "#2f4862"],
    stitch: ["M-.5 0H.5M-.25 -.43L.25 .43M.25 -.43L-.25 .43", "#e8f2ff"],
    scenery: () => fir("#2c6b55", "#f0f6ff"),
  },
  forest: {
    felts: ["#173d2e", "#235238", "#33402a"],
    stitch: ["M-.4 .4Q-.5 -.4 .4 -.4Q.5 .4 -.4 .4L.15 -.15", "#8fbf6a"],
    scenery: () => fir("#23703f", "#349452"),
  },
  jungle: {
    felts: ["#0f3d36", "#17573a", "#1d4a1f"],
    stitch: ["M0 .7V-.7M-.5 0L0 .4L.5 0M-.4 -.4L0 0L.4 -.4", "#5fd08a"],
    scenery: palm,
  },
  meadow: {
    felts: ["#2b4d2a", "#3f6230", "#525c2a"],
    stitch: [GRASS, "#c4dc7a"],
    scenery: () => [trunk(0.5), bush(0, 0.68, 0.32, "#5aa83c"), bush(0.2, 0.52, 0.2, "#74bd48")],
  },
  desert: {
    felts: ["#5c4429", "#725633", "#4d3826"],
    stitch: [WAVE, "#e0bd80"],
    scenery: () => [
      [new CapsuleGeometry(0.12, 0.7, 3, 8).translate(0, 0.42, 0), "#3f9a55"],
      [new CapsuleGeometry(0.08, 0.3, 3, 8).rotateZ(-0.7).translate(0.19, 0.55, 0), "#3f9a55"],
      rock(-0.25, 0.16, "#c98f55"),
    ],
  },
  marsh: {
    felts: ["#2c3a2c", "#1d4348", "#43472a"],
    stitch: [`${GRASS}M-.7 .2H.7`, "#a3b57a"],
    scenery: () =>
      [-0.16, 0, 0.18].flatMap((x): Piece[] => [
        [new CylinderGeometry(0.02, 0.03, 0.8, 5).translate(0, 0.4, 0).rotateZ(x * 1.5), "#7c9c3e"],
        [new CapsuleGeometry(0.06, 0.2, 2, 6).translate(0, 0.85, 0).rotateZ(x * 1.5), "#6b3d1e"],
      ]),
  },
  rock: {
    felts: ["#373b48", "#4a4d58", "#3f4a3c"],
    stitch: ["M-.7 .3L-.15 -.5L.2 0L.4 -.2L.75 .3", "#b8bccb"],
    scenery: () => [rock(0, 0.42, "#8b8f9c"), rock(0.4, 0.22, "#a5a196")],
  },
  shore: {
    felts: ["#124458", "#1b5d6b", "#5c5338"],
    stitch: [WAVE, "#b5ecf0"],
    scenery: palm,
  },
};

export function matColour(land: Land): string {
  return DRESSINGS[land].felts[0];
}

/** Prints patches of felt and their stitches, over ground that reaches `limit` each way. */
export function printFelt(pen: CanvasRenderingContext2D, land: Land, limit: number): void {
  const { felts, stitch } = DRESSINGS[land];
  const anywhere = (nth: number, draw: number, reach: number): number =>
    (scatter(nth, draw + land.length * 20) * 2 - 1) * reach;
  pen.save();
  pen.lineCap = pen.lineJoin = "round";
  pen.strokeStyle = stitch[1];
  for (let nth = 0; nth < 22; nth++) {
    const [x, y] = [anywhere(nth, 0, limit - 5), anywhere(nth, 1, limit - 4)];
    const outline = (inset: number): void => {
      pen.beginPath();
      for (let angle = 0; angle < Math.PI * 2; angle += 0.1) {
        const lobes = Math.sin(angle * 3 + nth) * 0.16 + Math.sin(angle * 2 + nth * 2) * 0.2;
        const radius = (2.8 + anywhere(nth, 2, 1)) * (1 + lobes) - inset;
        pen.lineTo(x + Math.cos(angle) * radius * 1.2, y + Math.sin(angle) * radius);
      }
      pen.closePath();
    };
    outline(0);
    pen.globalAlpha = 1;
    pen.fillStyle = felts[nth % 3 === 0 ? 2 : 1];
    pen.fill();
    outline(0.25);
    [pen.globalAlpha, pen.lineWidth] = [0.35, 0.06];
    pen.setLineDash([0.3, 0.25]);
    pen.stroke();
  }
  pen.setLineDash([]);
  [pen.globalAlpha, pen.lineWidth] = [0.42, 0.08];
  for (let nth = 0; nth < 170; nth++) {
    const mark = new Path2D();
    const place = new DOMMatrix().translate(
      anywhere(nth, 3, limit - 1),
      anywhere(nth, 4, limit - 1),
    );
    mark.addPath(new Path2D(stitch[0]), place);
    pen.stroke(mark);
  }
  pen.restore();
}

const models = new Map<Land, Model>();

export function sceneryOf(land: Land): Model {
  const model = models.get(land) ?? colouredModel(DRESSINGS[land].scenery(), { roughness: 0.7 });
  models.set(land, model);
  return model;
}

/** Places along the mat's edges, just beyond `limit`. Those to the south are low, to hide no play. */
export function sceneryPoses(limit: number): Pose[] {
  return Array.from({ length: 56 }, (_, nth) => {
    const along = ((Math.floor(nth / 4) + scatter(nth, 0)) / 7 - 1) * limit;
    const out = (limit + 1.3) * (nth % 2 === 0 ? -1 : 1);
    const [x, z] = nth % 4 < 2 ? [along, out] : [out, along];
    const scale = nth % 4 === 1 ? 1.1 : 2.4 + scatter(nth, 1) * 1.6;
    return { x, y: 0, z, yaw: scatter(nth, 2) * 6, scale };
  });
}
