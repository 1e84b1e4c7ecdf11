// Draws a Fight. It reads the simulation and never changes it.

import { Frustum, Group, MathUtils, Matrix4, Sphere, Vector3 } from "three";
import type { Goal } from "../../generated/types/arena/Goal.ts";
import {
  type Event,
  eachRow,
  type Fight,
  type Loadout,
  type ModEffect,
  type Quest,
  type Status,
  TICK,
  table,
} from "../engine.ts";
import { Crowd } from "../models/crowd.ts";
import { COARSEST } from "../models/detail.ts";
import type { ModelLibrary } from "../models/library.ts";
import type { SlotId } from "../models/slots.ts";
import { type Foe, lookOf, lookOfFoe } from "../toys/looks.ts";
import type { Camera } from "./camera.ts";
import { COLORS, EventEffects } from "./event-effects.ts";
import { HeroView } from "./hero.ts";
import { MissionMarks } from "./mission-marks.ts";
import { ModEffects, mechanicColor } from "./mod-effects.ts";
import { wantsFlashes } from "./motion-settings.ts";
import { CRYSTAL, POINTER, shotOf } from "./procedural-models.ts";
import { Rings } from "./rings.ts";

/** The numbers in each row of `Fight.enemies` and `Fight.pieces`, and of `Fight.crystals`. */
const [WIDE_ROW, CRYSTAL_ROW] = [7, 4];

/** Radians that a tall weapon leans away from the camera, which would otherwise foreshorten it. */
const UPRIGHT_TILT = 0.5;

const LEAP_HEIGHT = 6;

/** A horde with more triangles than either limit is drawn coarser than its size calls for. */
const HORDE_TRIANGLES = { inAll: 420_000, perPixel: 0.45 };

/** For culling: a sphere that holds an enemy, its shadow, and a frame of the camera's travel. */
const bounds = new Sphere(new Vector3(), 2.6);
const [view, projection] = [new Frustum(), new Matrix4()];

export class Battlefield extends Group {
  readonly hero: HeroView;
  readonly modEffects: ModEffects;
  /** The top of a quest's chief, while there is one. */
  chief: Vector3 | undefined;
  /** How many enemies the latest frame had. */
  enemyCount = 0;
  #loadout: Loadout = table.default_loadout;
  readonly #eventEffects: EventEffects;
  readonly #floor = new Rings(3072, false);
  readonly #overlay = new Rings(256, true);
  readonly #crystals = new Crowd(() => CRYSTAL, false);
  readonly #pointer = new Crowd(() => POINTER, false);
  readonly #enemies: Crowd[];
  /** A chief is drawn apart, since it needs more detail than the rest of its kind. */
  readonly #giants: Crowd[];
  readonly #mission = new MissionMarks(this.#floor, this.#overlay);
  #goal: Goal | undefined;
  #foe: Foe | undefined;
  /** By the weapon's row. All returning weapons share one crowd, as do all shooters. */
  readonly #pieces: Crowd[];

  constructor(
    models: ModelLibrary,
    private readonly camera: Camera,
  ) {
    super();
    this.hero = new HeroView(models, () => this.#loadout);
    this.#eventEffects = new EventEffects(camera);
    this.modEffects = new ModEffects(this.#eventEffects);
    const enemies = (areGiants: boolean) =>
      table.enemies.map(({ id }) => new Crowd(() => models.model(this.#enemySlot(id, areGiants))));
    [this.#enemies, this.#giants] = [enemies(false), enemies(true)];
    const shared = {
      returning: new Crowd(() => models.model(lookOf(`weapon:${this.#loadout.returning}`))),
      shooter: new Crowd(() => shotOf(this.#loadout.shooter).model, false),
    };
    this.#pieces = table.weapons.map(({ id, slot }) =>
      slot === "orbit" ? new Crowd(() => models.model(lookOf(`weapon:${id}`))) : shared[slot],
    );
    const { confetti, numbers } = this.#eventEffects;
    this.add(this.hero, this.#floor, this.#overlay, this.#crystals, confetti, numbers);
    this.add(this.#pointer, this.#mission, ...this.#enemies, ...this.#giants, ...this.#pieces);
  }

  open(loadout: Loadout, quest?: Quest): void {
    [this.#goal, this.#foe] = [quest?.mission?.goal, quest?.foe];
    this.#loadout = loadout;
    this.clearEffects();
  }

  clearEffects(): void {
    this.hero.reset();
    this.modEffects.clear();
    this.#eventEffects.update(Infinity, this.hero.matPosition, this.#floor);
  }

  react(event: Event): void {
    this.hero.react(event);
    this.#eventEffects.show(event, this.hero.matPosition);
  }

  showModEffect(effect: ModEffect): void {
    this.modEffects.show(effect, this.hero.matPosition);
  }

  update(fight: Fight, status: Status, blend: number, seconds: number): void {
    this.#floor.wipe();
    this.#overlay.wipe();
    this.hero.update(fight, status, blend, seconds, this.#eventEffects.confetti);
    this.#drawEnemies(fight.enemies(blend), status);
    this.#drawPieces(status.summary ? new Float32Array() : fight.pieces(blend));
    this.#drawCrystals(fight.crystals(blend));
    this.hero.mark(status, this.#floor);
    this.#drawPointer(status);
    this.#drawWarnings(fight.warnings());
    this.#mission.visible = status.mission !== null;
    if (this.#goal && status.mission) {
      const time = (status.tick + blend) * TICK;
      this.#mission.update(this.#goal, status.mission, this.hero.matPosition, this.chief, time);
    }
    this.#eventEffects.update(seconds, this.hero.matPosition, this.#floor);
    if (status.modded) {
      this.modEffects.update(status, this.hero.matPosition, seconds, this.#floor, this.#overlay);
    }
  }

  /** Call after `update`, with the pixels that one unit takes at the hero, and the picture's. */
  chooseDetail(pixelsPerUnit: number, pixels: number): void {
    const limit = Math.min(HORDE_TRIANGLES.inAll, HORDE_TRIANGLES.perPixel * pixels);
    for (const crowd of new Set([...this.#pieces, ...this.#giants]))
      crowd.chooseDetail(pixelsPerUnit);
    for (let coarserBy = 0; coarserBy <= COARSEST; coarserBy++) {
      const counts = this.#enemies.map((crowd) => crowd.chooseDetail(pixelsPerUnit, coarserBy));
      if (counts.reduce((sum, count) => sum + count) <= limit) break;
    }
  }

  /** A foe that is a chief is one of a kind, so it leads the usual toys. */
  #enemySlot(id: string, isGiant: boolean): SlotId {
    const foe = this.#foe;
    return foe?.toy === id && (isGiant || !foe.chief) ? lookOfFoe(foe) : `enemy:${id}`;
  }

  #drawEnemies(rows: Float32Array, { modded, mission }: Status): void {
    const pace = modded?.multipliers.find(({ name }) => name === "pace");
    const paceColor = pace && mechanicColor(pace.mechanic);
    const hero = this.hero.matPosition;
    const flashes = wantsFlashes();
    this.enemyCount = rows.length / WIDE_ROW;
    for (const crowd of this.#enemies) crowd.begin(Math.max(this.enemyCount, table.spawn.cap / 2));
    for (const crowd of this.#giants) crowd.begin(1);
    // Only endless play has so many that those out of sight are worth leaving out.
    const culls = this.enemyCount > table.spawn.cap && !this.camera.cutting;
    if (culls) {
      this.camera.updateMatrixWorld();
      projection.multiplyMatrices(this.camera.projectionMatrix, this.camera.matrixWorldInverse);
      view.setFromProjectionMatrix(projection);
    }
    this.chief = undefined;
    eachRow(rows, (kind, id, x, z, radius, age, sinceHit) => {
      bounds.center.set(x, 1, z);
      if (culls && !view.intersectsSphere(bounds)) return;
      const size = radius / (table.enemies[kind]?.radius ?? radius);
      const isChief = size > 1.01;
      if (isChief) {
        this.chief = new Vector3(x, (this.#giants[kind]?.model.size.y ?? 2) * size + 0.6, z);
        this.#floor.lay({
          x,
          z,
          radius: radius * 1.25,
          color: COLORS.gold,
          opacity: 0.9,
          width: 0.2,
        });
      }
      const speed = table.enemies[kind]?.speed ?? 1;
      const phase = age * (3 + speed * 3.2) + id * 2.4;
      // The quicker the toy, the higher it hops.
      const hop = Math.abs(Math.sin(phase / 2));
      const height = Math.max(0.05, (speed - 2.2) * 0.45);
      const ring = sinceHit < 0.5 ? Math.exp(-sinceHit * 9) * Math.cos(sinceHit * 26) : 0;
      const unborn = Math.max(0, 1 - age * 3);
      const boss = isChief ? mission : null;
      const flight = Math.sin((boss?.flight ?? 0) * Math.PI) * LEAP_HEIGHT;
      // A boss rears back as it signals an attack.
      const rearing = boss?.attack && !flight ? 1 : 0;
      (isChief ? this.#giants : this.#enemies)[kind]?.place({
        x,
        y: hop * height + unborn ** 2 * 2 + flight,
        z,
        yaw: Math.atan2(hero.x - x, hero.z - z),
        lean: -0.35 * (isChief ? rearing : ring),
        cheer: rearing,
        roll: Math.sin(phase / 2) * 0.11,
        scale: size * (1 - unborn ** 3 * 0.95),
        stretch: 1 + (hop - 0.6) * height * 0.4 - (isChief ? 0.08 : 0.38) * ring,
        flash: flashes ? Math.max(0, 1 - sinceHit * 9) * (isChief ? 0.15 : 1) : 0,
        phase,
        stride: boss?.stunned ? 0 : 1,
      });
      this.#floor.lay({
        x,
        z,
        radius: radius * 1.5,
        color: COLORS.shadow,
        opacity: 0.55,
        blur: 0.7,
      });
      if (paceColor) {
        this.#floor.lay({
          x,
          z,
          radius: radius * 1.35,
          color: paceColor,
          opacity: 0.6,
          width: 0.12,
        });
      }
    });
    for (const crowd of [...this.#enemies, ...this.#giants]) crowd.end();
  }

  #drawPieces(rows: Float32Array): void {
    const crowds = new Set(this.#pieces);
    for (const crowd of crowds) crowd.begin(Math.max(rows.length / WIDE_ROW, 32));
    eachRow(rows, (weapon, x, z, wayX, wayZ, size, age) => {
      const crowd = this.#pieces[weapon];
      if (!crowd) return;
      const heading = Math.atan2(wayX, wayZ);
      if (table.weapons[weapon]?.slot === "shooter") {
        crowd.place({ x, y: 1, z, yaw: heading, scale: Math.min(1, 0.4 + age * 8) });
        return;
      }
      // A blade is drawn as wide as it cuts.
      const { x: across, y: height, z: along } = crowd.model.size;
      const scale = (size * 1.9) / Math.max(across, height, along);
      const yaw = table.weapons[weapon]?.slot === "orbit" ? heading : age * 16;
      const y = Math.max(0.15, 0.9 - (height * scale) / 2);
      const tilt = height > Math.max(across, along) ? UPRIGHT_TILT : 0;
      const [lean, roll] = [-tilt * Math.cos(yaw), -tilt * Math.sin(yaw)];
      crowd.place({ x, y, z, yaw, lean, roll, scale, phase: age * 20, stride: 1 });
      this.#floor.lay({ x, z, radius: size, color: COLORS.cream, opacity: 0.1, blur: 0.8 });
    });
    for (const crowd of crowds) crowd.end();
  }

  #drawCrystals(rows: Float32Array): void {
    this.#crystals.begin(Math.max(rows.length / CRYSTAL_ROW, table.crystals.cap / 2));
    eachRow(rows, (x, z, value, age) => {
      const scale = Math.min(2, 0.75 + 0.25 * value);
      const toss = Math.max(0, Math.sin(Math.min(age * 8, Math.PI)));
      const y = 0.45 * scale + Math.sin(age * 3) * 0.08 + toss * 0.7;
      this.#crystals.place({ x, y, z, yaw: age * 2, scale });
    });
    this.#crystals.end();
  }

  /** The arrow over the hero, which grows with the crowd that the hero could be lost in. */
  #drawPointer({ tick, summary }: Status): void {
    const { x, z } = this.hero.matPosition;
    const scale = summary ? 0 : MathUtils.smoothstep(this.enemyCount, 30, 70);
    const bob = Math.sin(tick / 9) * 0.12;
    this.#pointer.begin(1);
    if (scale > 0) this.#pointer.place({ x, y: 3.7 + bob, z, yaw: 0, lean: -0.87, scale });
    this.#pointer.end();
  }

  #drawWarnings(rows: Float32Array): void {
    eachRow(rows, (x, z, radius, progress) => {
      const color = COLORS.red;
      this.#floor.lay({ x, z, radius, color, opacity: 0.22 });
      this.#floor.lay({ x, z, radius: radius * progress, color, opacity: 0.45 });
      // The outline is pale, or it would be lost among red toys.
      this.#overlay.lay({
        x,
        z,
        radius: radius + 0.07,
        color: COLORS.cream,
        opacity: 0.9,
        width: 0.3,
      });
      this.#overlay.lay({ x, z, radius, color, opacity: 1, width: 0.17 });
    });
  }
}
