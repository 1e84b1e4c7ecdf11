// Draws a run between two of its ticks, and turns its cues into effects and sound.

import type { Cartridge } from "../generated/types/evolve/Cartridge.ts";
import type { Run } from "../generated/wasm/player.js";
import { drawBackdrop } from "./backdrops/index.ts";
import { drawWater } from "./backdrops/outdoors.ts";
import type { Controls } from "./controls.ts";
import { Effects } from "./effects.ts";
import { drawAim, drawControlMarker, drawHalo, drawHealth, drawPlots } from "./guides.ts";
import { drawBody } from "./looks/index.ts";
import { type Body, type Cue, colourOf, noise, type Pen, readBodies, tintOf } from "./scene.ts";
import type { Sound } from "./sound.ts";

/** The roles in drawing order, from the back to the front. */
const LAYERS = ["wall", "goal", "ally", "hazard", "pickup", "shot", "avatar"];
/** Seconds before the same mechanic is announced again. */
const ANNOUNCEMENT_INTERVAL = 0.7;

export class View {
  avatar: Body | undefined;
  #effects = new Effects();
  #bodies: Body[] = [];
  #before = new Map<number, Body>();
  /** Bodies as drawn. Some ease toward the real ones, so that a sudden change can be seen. */
  #drawn = new Map<number, Body>();
  #announced = new Map<number, number>();
  #travel = [0, 0] as [number, number];
  /** Where something last happened, in a game with no avatar. */
  #latest: [number, number];
  #pace = 1;
  #score = 0;
  #seconds = 0;
  #font = getComputedStyle(document.body).fontFamily;
  #pen: Pen;
  #game: Cartridge;
  #sound: Sound;

  constructor(canvas: HTMLCanvasElement, game: Cartridge, sound: Sound) {
    const pen = canvas.getContext("2d", { alpha: false });
    if (!pen) throw new Error("this browser has no 2D canvas");
    [this.#pen, this.#game, this.#sound] = [pen, game, sound];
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
    if (cut) this.#drawn.clear();
    const gain = Math.floor(run.score()) - this.#score;
    this.#score += gain;
    if (gain > 0 && !cut) {
      this.#sound.point(this.#score);
      if (gain > 1) this.#effects.say(...this.#focus(), colourOf("gold"), `+${gain}`);
    }
  }

  #focus(): [number, number] {
    return this.avatar ? [this.avatar.x, this.avatar.y] : this.#latest;
  }

  tap() {
    this.#sound.tap();
    if (this.avatar) this.#effects.burst(...this.#focus(), "#fff1c9", 4, 60);
  }

  show({ type, index, x, y }: Cue) {
    const [effects, [width, height]] = [this.#effects, this.#game.size];
    const kind = this.#game.kinds[index];
    if (type === "removed" && y > 10) {
      const isSlight = kind?.role === "shot";
      effects.burst(x, y, colourOf(kind?.colour), isSlight ? 3 : 14, isSlight ? 60 : 140);
      if (kind?.health && kind.role === "ally") effects.ring(x, y, colourOf(kind.colour));
      this.#latest = [x, y];
    } else if (type === "hit") {
      effects.burst(x, y, "#fff8ea", 4, 110);
      this.#sound.knock();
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
      this.#sound.flourish(0);
    } else if (type === "failed" || type === "hurt") {
      effects.burst(...this.#focus(), colourOf("coral"), 36, 220);
      effects.startShake();
      this.#sound.crash();
    }
  }

  /** Shows that an evolved mechanic has fired. */
  announce({ x, y }: Cue, mechanic: number, title: string) {
    if (this.#seconds - (this.#announced.get(mechanic) ?? -1) < ANNOUNCEMENT_INTERVAL) return;
    this.#announced.set(mechanic, this.#seconds);
    const since = this.#game.since[mechanic] ?? 0;
    const tint = tintOf(since);
    this.#latest = [x, y];
    this.#effects.ring(x, y, tint);
    this.#effects.burst(...this.#focus(), tint, 10, 150);
    this.#effects.say(...this.#focus(), tint, title);
    this.#sound.flourish(since);
  }

  /** Draws a frame. `share` is how far the clock is between the last two ticks, from 0 to 1. */
  draw(elapsed: number, share: number, controls: Controls) {
    const [pen, game, [width, height]] = [this.#pen, this.#game, this.#game.size];
    const pixels = Math.round(pen.canvas.clientWidth * Math.min(devicePixelRatio, 2));
    if (pen.canvas.width !== pixels) {
      Object.assign(pen.canvas, { width: pixels, height: Math.ceil((pixels * height) / width) });
    }
    this.#seconds += elapsed * this.#pace;
    this.#effects.advance(elapsed);
    const travel = this.#travel[0] + (this.#travel[1] - this.#travel[0]) * share;
    const backdrop = { sky: game.sky, width, height, travel, seconds: this.#seconds };

    pen.setTransform(pixels / width, 0, 0, pixels / width, 0, 0);
    this.#effects.shake(pen);
    drawBackdrop(pen, backdrop);
    drawPlots(pen, game);
    this.#drawBodies(share, Math.min(1, 14 * elapsed));
    if (game.controls === "tap") drawWater(pen, backdrop);
    drawAim(pen, game, controls);
    if (Math.abs(this.#pace - 1) > 0.01) {
      pen.fillStyle = this.#pace < 1 ? "#8fd3ff2a" : "#ff7a6622";
      pen.fillRect(0, 0, width, height);
    }
    this.#effects.draw(pen, this.#font, width);
  }

  #drawBodies(share: number, ease: number) {
    const [pen, { kinds, size }] = [this.#pen, this.#game];
    const mix = (from: number, to: number, part: number) => from + (to - from) * part;
    const layer = (it: Body) =>
      LAYERS.indexOf(kinds[it.kind]?.role ?? "") + Number(it === this.avatar);
    const avatars = this.#bodies.filter((it) => kinds[it.kind]?.role === "avatar");
    const drawn = new Map<number, Body>();
    for (const body of this.#bodies.toSorted((a, b) => layer(a) - layer(b))) {
      const [kind, before] = [kinds[body.kind], this.#before.get(body.id) ?? body];
      if (!kind || body.x > size[0] + 100 + Math.abs(body.halfWidth)) continue;
      const pose = {
        ...body,
        x: mix(before.x, body.x, share),
        y: mix(before.y, body.y, share),
        colour: colourOf(kind.colour),
        seconds: this.#seconds + 9 * noise(body.id),
        wear: kind.health ? Math.max(0, 1 - body.health / kind.health) : 0,
        resting: avatars.includes(body) && body !== this.avatar,
        hostile: kind.role === "hazard",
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
      drawBody(pen, pose, kind.look, size[1]);
      if (kind.since > 1 && swells) drawHalo(pen, pose, tintOf(kind.since));
      if (pose.wear > 0 && body.shape === "circle") drawHealth(pen, pose);
      if (avatars.length > 1 && body === this.avatar) drawControlMarker(pen, pose);
    }
    this.#drawn = drawn;
  }
}
