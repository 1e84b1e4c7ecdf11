// Draws a run between two of its ticks, and turns its cues into effects and sound.

import type { Cartridge } from "../generated/types/evolve/Cartridge.ts";
import type { Run } from "../generated/wasm/player.js";
import { drawBackdrop } from "./backdrops/index.ts";
import { drawWater } from "./backdrops/outdoors.ts";
import type { Controls } from "./controls.ts";
import { Effects } from "./effects.ts";
import { drawAim, drawControlMarker, drawHalo, drawHealth, drawPlots } from "./guides.ts";
import { drawBody } from "./looks/index.ts";
import type { Pose } from "./looks/pen.ts";
import * as marks from "./marks.ts";
import {
  type Body,
  type Cue,
  colourOf,
  LAYERS,
  noise,
  type Pen,
  readBodies,
  tintOf,
} from "./scene.ts";
import type { Sound } from "./sound.ts";
import { type Language, WORDS } from "./words.ts";

/** Seconds before the same mechanic is announced again, or the same kind is heard again. */
const REPEAT_SECONDS = 0.7;
/** How often a mechanic's name rises from the player. After that it would only be in the way. */
const TIMES_NAMED = 2;
/** How far a thing must have come on screen to count as seen. */
const SEEN_MARGIN = 8;

const mix = (from: number, to: number, part: number) => from + (to - from) * part;
const pairOf = ([x = 0, y = 0]: Float32Array): [number, number] => [x, y];

export class View {
  avatar: Body | undefined;
  language: Language = "en";
  /** The width to draw at. Without it, the canvas is drawn at the size that it is shown. */
  pixels: number | undefined;
  /** The bodies that are on screen, and not in the dark. */
  inSight: Body[] = [];
  #effects = new Effects();
  #bodies: Body[] = [];
  #before = new Map<number, Body>();
  /** Bodies as drawn. Some ease toward the real ones, so that a sudden change can be seen. */
  #drawn = new Map<number, Pose>();
  /** When each mechanic was last announced, and how often it has been. */
  #announced = new Map<number, [seconds: number, times: number]>();
  /** The ids of the bodies that have come on screen, and when each kind last made its sound. */
  #arrived = new Set<number>();
  #heard = new Map<number, number>();
  /** The radius of sight and the turn of gravity, as they are and as they are drawn. */
  #sight = { real: 0, drawn: 0, centre: [0, 0] as [number, number] };
  #tilt = { real: 0, drawn: 0 };
  #travel = [0, 0] as [number, number];
  /** Where something last happened, in a game with no avatar. */
  #latest: [number, number];
  #pace = 1;
  #score = 0;
  #seconds = 0;
  #font = getComputedStyle(document.body).fontFamily;
  #pen: Pen;
  #game: Cartridge;
  #sound: Sound | undefined;
  #showsHints: boolean;

  constructor(
    canvas: HTMLCanvasElement,
    game: Cartridge,
    sound: Sound | undefined,
    showsHints: boolean,
  ) {
    const pen = canvas.getContext("2d", { alpha: false });
    if (!pen) throw new Error("this browser has no 2D canvas");
    [this.#pen, this.#game, this.#sound, this.#showsHints] = [pen, game, sound, showsHints];
    this.#latest = [game.size[0] / 2, game.size[1] / 2];
  }

  /**
   * Reads the run's state after a tick. With `cut`, nothing is interpolated from the previous
   * state.
   */
  follow(run: Run, cut: boolean) {
    this.#before = new Map(cut ? [] : this.#bodies.map((body) => [body.id, body]));
    this.#bodies = readBodies(run.bodies());
    const avatarId = run.avatar();
    this.avatar = this.#bodies.find((it) => it.id === avatarId);
    this.#travel = [cut ? run.travel() : this.#travel[1], run.travel()];
    this.#effects.drift = 60 * (this.#travel[1] - this.#travel[0]);
    this.#pace = run.pace();
    const sight = Math.min(run.sight(), 2 * Math.hypot(...this.#game.size));
    Object.assign(this.#sight, { real: sight, centre: pairOf(run.focus()) });
    this.#tilt.real = marks.tiltOf(pairOf(run.down()));
    if (cut) {
      this.settle();
      [this.#sight.drawn, this.#tilt.drawn] = [sight, this.#tilt.real];
    }
    this.#watchArrivals(cut);
    const gain = Math.floor(run.score()) - this.#score;
    this.#score += gain;
    if (gain > 0 && !cut) {
      this.#sound?.point(this.#score);
      if (gain > 1) this.#effects.say(...this.#focus(), colourOf("gold"), `+${gain}`);
    }
  }

  #isOnScreen({ x, y, halfWidth, halfHeight, shape }: Body) {
    const [width, height] = this.#game.size;
    const overlaps = (middle: number, half: number, span: number) =>
      Math.abs(middle - span / 2) < span / 2 + Math.max(0, Math.abs(half) - 2 * SEEN_MARGIN);
    return overlaps(x, halfWidth, width) && (shape === "gap" || overlaps(y, halfHeight, height));
  }

  /** Finds what is in sight, and plays the sound of each thing that has just come on screen. */
  #watchArrivals(isSilent: boolean) {
    const shown = this.#bodies.filter((it) => it.warning > 0 || this.#isOnScreen(it));
    const { real: sight, centre } = this.#sight;
    const gap = (middle: number, half: number, to: number) =>
      Math.max(0, Math.abs(middle - to) - Math.abs(half));
    this.inSight = shown.filter(
      ({ x, y, halfWidth, halfHeight }) =>
        Math.hypot(gap(x, halfWidth, centre[0]), gap(y, halfHeight, centre[1])) < sight,
    );
    for (const { id, kind } of isSilent ? [] : shown) {
      const isDue = this.#seconds - (this.#heard.get(kind) ?? -1) >= REPEAT_SECONDS;
      if (this.#arrived.has(id) || !isDue) continue;
      this.#heard.set(kind, this.#seconds);
      this.#sound?.voice(this.#game.kinds[kind]?.sound ?? "");
    }
    const stays = this.#bodies.filter((it) => !isSilent && this.#arrived.has(it.id));
    this.#arrived = new Set([...stays, ...shown].map((it) => it.id));
  }

  #focus(): [number, number] {
    return this.avatar ? [this.avatar.x, this.avatar.y] : this.#latest;
  }

  tap() {
    this.#sound?.tap();
    if (this.avatar) this.#effects.burst(...this.#focus(), "#fff1c9", 4, 60);
  }

  /** Gives the evolved mechanic that the cue announces, if it announces one. */
  show({ type, index, x, y, to }: Cue): number | undefined {
    const [effects, [width, height]] = [this.#effects, this.#game.size];
    const kind = this.#game.kinds[index];
    if (type === "removed" && y > 10) {
      const isSlight = kind?.role === "shot";
      effects.burst(x, y, colourOf(kind?.colour), isSlight ? 3 : 14, isSlight ? 60 : 140);
      if (kind?.health && kind.role === "ally") effects.ring(x, y, colourOf(kind.colour));
      this.#latest = [x, y];
    } else if (type === "hit") {
      effects.burst(x, y, "#fff8ea", 4, 110);
      this.#sound?.knock();
    } else if (type === "cleared") {
      for (const [at, colour] of ["gold", "coral", "mint", "sky", "violet"].entries()) {
        effects.burst(
          (width * (at + 1)) / 6,
          height * (0.3 + 0.2 * noise(at)),
          colourOf(colour),
          30,
          200,
        );
      }
      this.#sound?.flourish(0);
    } else if (type === "failed" || type === "hurt") {
      effects.burst(...this.#focus(), colourOf("coral"), 36, 220);
      effects.startShake();
      this.#sound?.crash();
    } else if (type === "beam") {
      effects.beam([x, y], to);
    } else if (type === "forgiven") {
      effects.ring(x, y, colourOf("mint"));
      effects.burst(x, y, colourOf(kind?.colour), 20, 160);
      effects.say(...this.#focus(), colourOf("mint"), WORDS[this.language].forgiven);
      this.#sound?.voice("chime");
    } else if (type === "fired") {
      const mechanic = this.#game.shows[index] ?? -1;
      if ((this.#game.since[mechanic] ?? 1) === 1) return;
      this.#announce(x, y, mechanic);
      return mechanic;
    }
  }

  #announce(x: number, y: number, mechanic: number) {
    const [last, times] = this.#announced.get(mechanic) ?? [-1, 0];
    if (this.#seconds - last < REPEAT_SECONDS) return;
    this.#announced.set(mechanic, [this.#seconds, times + 1]);
    const since = this.#game.since[mechanic] ?? 0;
    const [tint, [title = ""] = []] = [
      tintOf(since),
      this.#game[this.language].mechanics[mechanic],
    ];
    this.#latest = [x, y];
    this.#effects.ring(x, y, tint);
    this.#effects.burst(...this.#focus(), tint, 10, 150);
    if (this.#showsHints && times < TIMES_NAMED) this.#effects.say(...this.#focus(), tint, title);
    this.#sound?.flourish(since);
  }

  /** Has the next frame drawn as the game is, with nothing eased from earlier frames. */
  settle() {
    this.#drawn.clear();
  }

  /** Lets time pass for effects and animations. `draw` does this too. */
  advance(elapsed: number) {
    this.#seconds += elapsed * this.#pace;
    this.#effects.advance(elapsed);
    const [sight, tilt, ease] = [this.#sight, this.#tilt, Math.min(1, 14 * elapsed)];
    sight.drawn = mix(sight.drawn, sight.real, ease);
    const turn = tilt.real - tilt.drawn;
    tilt.drawn += ease * Math.atan2(Math.sin(turn), Math.cos(turn));
  }

  /**
   * Draws a frame. `share` is how far the clock is between the last two ticks, from 0 to 1, and
   * `pointed` has the ids of the bodies to point out.
   */
  draw(elapsed: number, share: number, controls?: Controls, pointed?: Map<number, number>) {
    const [pen, game, [width, height]] = [this.#pen, this.#game, this.#game.size];
    const pixels =
      this.pixels ?? Math.round(pen.canvas.clientWidth * Math.min(devicePixelRatio, 2));
    if (pen.canvas.width !== pixels) {
      Object.assign(pen.canvas, { width: pixels, height: Math.ceil((pixels * height) / width) });
    }
    this.advance(elapsed);
    const travel = this.#travel[0] + (this.#travel[1] - this.#travel[0]) * share;
    const backdrop = { sky: game.sky, width, height, travel, seconds: this.#seconds };

    pen.setTransform(pixels / width, 0, 0, pixels / width, 0, 0);
    this.#effects.shake(pen);
    drawBackdrop(pen, backdrop);
    drawPlots(pen, game);
    if (Math.abs(this.#tilt.real) > 0.02) {
      marks.drawGravity(pen, this.#tilt.drawn, game.size, game.sky === "paper");
    }
    this.#drawBodies(share, Math.min(1, 14 * elapsed));
    if (game.controls === "tap") drawWater(pen, backdrop);
    this.#drawWords();
    const seer = this.#drawn.get(this.avatar?.id ?? 0);
    marks.drawDarkness(
      pen,
      seer ? [seer.x, seer.y] : this.#sight.centre,
      this.#sight.drawn,
      game.size,
    );
    if (controls) drawAim(pen, game, controls);
    for (const id of pointed?.keys() ?? []) this.#pointOut(id);
    if (Math.abs(this.#pace - 1) > 0.01) {
      pen.fillStyle = this.#pace < 1 ? "#8fd3ff2a" : "#ff7a6622";
      pen.fillRect(0, 0, width, height);
    }
    this.#effects.draw(pen, this.#font, width);
  }

  #drawBodies(share: number, ease: number) {
    const [pen, { kinds, size }] = [this.#pen, this.#game];
    const layer = (it: Body) =>
      LAYERS.indexOf(kinds[it.kind]?.role ?? "") + Number(it === this.avatar);
    const avatars = this.#bodies.filter((it) => kinds[it.kind]?.role === "avatar");
    const drawn = new Map<number, Pose>();
    for (const body of this.#bodies.toSorted((a, b) => layer(a) - layer(b))) {
      const [kind, before] = [kinds[body.kind], this.#before.get(body.id) ?? body];
      const isFar = body.x > size[0] + 100 + Math.abs(body.halfWidth);
      if (!kind || (isFar && body.warning === 0)) continue;
      const pose = {
        ...body,
        x: mix(before.x, body.x, share),
        y: mix(before.y, body.y, share),
        colour: colourOf(kind.colour),
        seconds: this.#seconds + 9 * noise(body.id),
        wear: kind.health ? Math.max(0, 1 - body.health / kind.health) : 0,
        resting: avatars.includes(body) && body !== this.avatar,
        hostile: kind.role === "hazard",
        blows: kind.blows,
      };
      // A creature or a prize that has just appeared swells into view.
      const swells = body.shape === "circle" && kind.role !== "shot";
      const sprout = swells && this.#drawn.size > 0 ? { halfHeight: 0 } : {};
      const last = this.#drawn.get(body.id) ?? { ...pose, ...sprout };
      if (swells || body.shape === "gap") {
        pose.halfHeight = mix(last.halfHeight, pose.halfHeight, ease);
      }
      if (body.shape === "gap" || (kind.health && Math.abs(body.vy) < 100)) {
        pose.y = mix(last.y, pose.y, ease);
      }
      drawn.set(body.id, pose);
      if (kind.aims) marks.drawAimingLine(pen, pose);
      if (body.warning > 0) {
        marks.drawWarning(pen, pose, size);
        continue;
      }
      if (avatars.includes(body)) this.#drawUpright(pose, kind.look);
      else drawBody(pen, pose, kind.look, size[1]);
      if (kind.mechanic !== null && swells && this.#showsHints) {
        drawHalo(pen, pose, tintOf(this.#game.since[kind.mechanic] ?? 0));
      }
      if (pose.wear > 0 && body.shape === "circle") drawHealth(pen, pose);
      if (avatars.length > 1 && body === this.avatar) drawControlMarker(pen, pose);
    }
    this.#drawn = drawn;
  }

  /** Draws an avatar that walks or flies with its feet toward gravity. */
  #drawUpright(pose: Pose, look: string) {
    const { controls, size } = this.#game;
    const [pen, tilt] = [this.#pen, ["walk", "tap"].includes(controls) ? this.#tilt.drawn : 0];
    const [cos, sin] = [Math.cos(tilt), Math.sin(tilt)];
    // Upside down, it is mirrored too, so that it still faces the way that it was going.
    const facing = cos < -0.1 ? -1 : 1;
    const [vx, vy] = [pose.vx * cos + pose.vy * sin, pose.vy * cos - pose.vx * sin];
    pen.save();
    pen.transform(cos * facing, sin * facing, -sin, cos, pose.x, pose.y);
    drawBody(pen, { ...pose, x: 0, y: 0, vx: Math.round(vx * facing), vy }, look, size[1]);
    pen.restore();
  }

  /** Draws each thing's label and number, over all the things. */
  #drawWords() {
    const { kinds, size, [this.language]: texts } = this.#game;
    const labelled: Pose[] = [];
    for (const pose of this.#drawn.values()) {
      const [label, shows] = [texts.labels[pose.kind], kinds[pose.kind]?.shows];
      if (!(label || shows) || !this.#isOnScreen(pose)) continue;
      const isNear = (it: Pose) =>
        it.kind === pose.kind && Math.abs(it.x - pose.x) < 60 && Math.abs(it.y - pose.y) < 40;
      if (label && !labelled.some(isNear)) {
        marks.drawLabel(this.#pen, pose, label, size);
        labelled.push(pose);
      }
      if (shows === "charge" || shows === "health" || shows === "load") {
        const text = String(Math.round(10 * pose[shows]) / 10);
        marks.drawNumber(
          this.#pen,
          pose,
          this.language === "pt" ? text.replace(".", ",") : text,
          size,
        );
      }
    }
  }

  #pointOut(id: number) {
    const pose = this.#drawn.get(id);
    if (!pose || !this.inSight.some((it) => it.id === id)) return;
    const { kinds, since, size, [this.language]: texts } = this.#game;
    const name = `${WORDS[this.language].fresh}: ${texts.kinds[pose.kind]}`;
    marks.drawPointer(
      this.#pen,
      pose,
      name,
      tintOf(since[kinds[pose.kind]?.mechanic ?? 0] ?? 0),
      size,
    );
  }
}
