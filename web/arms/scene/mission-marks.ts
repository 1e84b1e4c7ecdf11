// What a mission puts on the mat: its beacon, wagon, road, prize and lure, and the way to each.

import {
  BoxGeometry,
  type BufferGeometry,
  type Color,
  CylinderGeometry,
  ExtrudeGeometry,
  Group,
  OctahedronGeometry,
  Shape,
  SphereGeometry,
  TorusGeometry,
  Vector2,
  type Vector3,
} from "three";
import type { Beacon } from "../../generated/types/arena/Beacon.ts";
import type { Goal } from "../../generated/types/arena/Goal.ts";
import type { MissionStatus } from "../../generated/types/arms/MissionStatus.ts";
import { table } from "../engine.ts";
import { Crowd, type Pose } from "../models/crowd.ts";
import { COLORS } from "./event-effects.ts";
import { colouredModel } from "./procedural-models.ts";
import type { Rings } from "./rings.ts";

const [WOOD, BRASS, CREAM, MINT] = ["#a8652f", "#e8b23a", "#fff3d6", "#2fcf9a"];
const GLOWING = { emissive: "#ffb020", emissiveIntensity: 0.55 };
/** The distance between two dots of the wagon's road. */
const ROAD_STEP = 1.4;

function pole(x: number, height: number, radius: number): BufferGeometry {
  return new CylinderGeometry(radius, radius, height, 10).translate(x, height / 2, 0);
}

function star(): BufferGeometry {
  const points = Array.from({ length: 10 }, (_, nth) =>
    new Vector2(0, nth % 2 ? 0.42 : 0.95).rotateAround(new Vector2(), (nth * Math.PI) / 5),
  );
  const bevel = { depth: 0.15, bevelSize: 0.08, bevelThickness: 0.1, bevelSegments: 1 };
  return new ExtrudeGeometry(new Shape(points), bevel);
}

const MODELS = {
  flag: colouredModel([
    [pole(0, 0.25, 0.6), WOOD],
    [pole(0, 4, 0.09), CREAM],
    [new SphereGeometry(0.2, 10, 8).translate(0, 4.1, 0), BRASS],
    [new BoxGeometry(1.7, 1.1, 0.08).translate(0.9, 3.3, 0), MINT],
  ]),
  wagon: colouredModel([
    [new BoxGeometry(1.7, 0.6, 2.7).translate(0, 0.95, 0), WOOD],
    [new CylinderGeometry(0.85, 0.85, 2, 16).rotateX(Math.PI / 2).translate(0, 1.5, -0.2), CREAM],
    ...[-1.1, -0.2, 0.7].map((z): [BufferGeometry, string] => [
      new TorusGeometry(0.86, 0.07, 6, 16).translate(0, 1.5, z),
      MINT,
    ]),
    ...[-0.95, 0.95].flatMap((x) =>
      [-0.85, 0.85].map((z): [BufferGeometry, string] => [
        new CylinderGeometry(0.55, 0.55, 0.2, 14).rotateZ(Math.PI / 2).translate(x, 0.55, z),
        BRASS,
      ]),
    ),
  ]),
  gate: colouredModel([
    [pole(-1.8, 2.4, 0.25), CREAM],
    [pole(1.8, 2.4, 0.25), CREAM],
    [new TorusGeometry(1.8, 0.3, 8, 20, Math.PI).translate(0, 2.4, 0), MINT],
  ]),
  piece: colouredModel([[new OctahedronGeometry(0.75).scale(1, 1.25, 1), BRASS]], {
    ...GLOWING,
    flatShading: true,
  }),
  lure: colouredModel([[star(), "#ffe14d"]], GLOWING),
};

type Kind = keyof typeof MODELS;

export class MissionMarks extends Group {
  readonly #crowds = new Map(
    Object.entries(MODELS).map(([kind, model]) => [kind, new Crowd(() => model)]),
  );

  /** `floor` lies under the toys, and `overlay` shows through them. */
  constructor(
    private readonly floor: Rings,
    private readonly overlay: Rings,
  ) {
    super();
    this.add(...this.#crowds.values());
  }

  update(
    goal: Goal,
    status: MissionStatus,
    hero: Vector3,
    boss: Vector3 | undefined,
    time: number,
  ) {
    const { beacon, lure, pieces } = status;
    for (const crowd of this.#crowds.values()) crowd.begin(table.goal.pieces);
    const hover = { y: 1.5 + Math.sin(time * 3) * 0.2, yaw: time * 2 };
    if (beacon) {
      const [x, z] = beacon.position;
      const isPiece = goal === "fetch" && pieces < table.goal.pieces;
      this.#circle(beacon, isPiece ? COLORS.gold : COLORS.mint, hero, time);
      if (isPiece) this.#place("piece", { x, z, ...hover });
      else if (goal === "escort") this.#drawWagon(status, x, z);
      else this.#place(goal === "hold" ? "flag" : "gate", { x, y: 0, z, yaw: 0 });
    } else if (goal === "slay" && boss) {
      this.#point({ position: [boss.x, boss.z], radius: 10 }, COLORS.cream, hero, time);
    }
    for (let nth = 0; nth < pieces; nth++) {
      const angle = time * 1.5 + (nth * Math.PI * 2) / pieces;
      const [x, z] = [hero.x + Math.sin(angle) * 0.8, hero.z + Math.cos(angle) * 0.8];
      this.#place("piece", { x, y: 2.9, z, yaw: angle, scale: 0.3 });
    }
    if (lure) {
      this.#circle(lure, COLORS.gold, hero, time);
      this.#place("lure", { x: lure.position[0], z: lure.position[1], ...hover });
    }
    for (let nth = 0; status.stunned && boss && nth < 4; nth++) {
      const angle = time * 4 + (nth * Math.PI) / 2;
      const [x, z] = [boss.x + Math.sin(angle) * 1.5, boss.z + Math.cos(angle) * 1.5];
      this.#place("lure", { x, y: boss.y - 0.5, z, yaw: angle, scale: 0.45 });
    }
    for (const crowd of this.#crowds.values()) crowd.end();
  }

  #place(kind: Kind, pose: Pose): void {
    this.#crowds.get(kind)?.place(pose);
  }

  #circle(beacon: Beacon, color: Color, hero: Vector3, time: number): void {
    const [[x, z], radius] = [beacon.position, beacon.radius];
    const isInside = Math.hypot(hero.x - x, hero.z - z) <= radius;
    this.floor.lay({ x, z, radius, color, opacity: isInside ? 0.05 : 0.02 });
    this.overlay.lay({ x, z, radius, color, opacity: isInside ? 0.8 : 0.5, width: 0.13 });
    this.#point(beacon, color, hero, time);
  }

  /** A row of dots from a hero who is outside the circle, which runs towards it. */
  #point({ position, radius }: Beacon, color: Color, hero: Vector3, time: number): void {
    const way = new Vector2(...position).sub({ x: hero.x, y: hero.z });
    if (way.length() < Math.max(radius, 4)) return;
    way.normalize();
    for (let dot = 0; dot < 3; dot++) {
      const along = (dot + ((time * 2) % 1)) / 3;
      const [x, z] = [hero.x + way.x * (1.8 + along * 2), hero.z + way.y * (1.8 + along * 2)];
      const opacity = Math.sin(along * Math.PI);
      this.overlay.lay({ x, z, radius: 0.34 - along * 0.2, color, opacity });
    }
  }

  #drawWagon({ road, done }: MissionStatus, x: number, z: number): void {
    const points = road.map((point) => new Vector2(...point));
    const legs = points.slice(1).map((to, at) => ({ from: points[at] ?? to, to }));
    const lengths = legs.map(({ from, to }) => from.distanceTo(to));
    let behind = lengths.reduce((sum, length) => sum + length) * done;
    let yaw = 0;
    for (const { from, to } of legs) {
      const length = from.distanceTo(to);
      if (behind >= 0) yaw = Math.atan2(to.x - from.x, to.y - from.y);
      for (let along = 0; along < length; along += ROAD_STEP) {
        const dot = from.clone().lerp(to, along / length);
        if (along < behind) continue;
        this.floor.lay({ x: dot.x, z: dot.y, radius: 0.17, color: COLORS.cream, opacity: 0.4 });
      }
      behind -= length;
    }
    this.#place("wagon", { x, y: 0, z, yaw, roll: Math.sin(done * 900) * 0.04 });
  }
}
