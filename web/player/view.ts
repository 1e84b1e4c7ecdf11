// Draws a run between two of its ticks, and turns its cues into effects and sound.

import type { Cartridge } from "../generated/types/evolve/Cartridge.ts";
import type { Run } from "../generated/wasm/player.js";
import { drawBackdrop, drawWater } from "./backdrop.ts";
import { Effects } from "./effects.ts";
import { drawBody } from "./looks.ts";
import { type Body, type Cue, colourOf, type Pen, readBodies, tintOf } from "./scene.ts";
import type { Sound } from "./sound.ts";

export class View {
  #effects = new Effects();
  #bodies: Body[] = [];
  #before = new Map<number, Body>();
  /** Openings as drawn, which ease toward the real ones so that a change can be seen. */
  #openings = new Map<number, Body>();
  #travel = [0, 0] as [number, number];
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
  }

  /** Takes the run's state. With `cut`, nothing glides from the state before. */
  follow(run: Run, cut: boolean) {
    this.#before = new Map(cut ? [] : this.#bodies.map((body) => [body.id, body]));
    this.#bodies = readBodies(run.bodies());
    this.#travel = [cut ? run.travel() : this.#travel[1], run.travel()];
    this.#pace = run.pace();
    if (cut) this.#openings.clear();
    const gain = Math.floor(run.score()) - this.#score;
    this.#score += gain;
    if (gain > 0 && !cut) {
      this.#sound.point(this.#score);
      if (gain > 1) this.#effects.say(...this.#focus(), colourOf("gold"), `+${gain}`);
    }
  }

  /** The first kind that a file declares is the one that the eye follows. */
  #focus(): [number, number] {
    const body = this.#bodies.find((it) => it.kind === 0);
    return body ? [body.x, body.y] : [this.#game.size[0] / 2, this.#game.size[1] / 2];
  }

  tap() {
    this.#sound.tap();
    this.#effects.burst(...this.#focus(), "#fff1c9", 4, 60);
  }

  /** Shows one cue. Returns the evolved mechanic that it belongs to, if any. */
  show({ type, index, x, y }: Cue): Cartridge["mechanics"][number] | undefined {
    const effects = this.#effects;
    if (type === "removed") effects.burst(x, y, colourOf(this.#game.kinds[index]?.[1]), 12, 130);
    if (type === "cleared") this.#sound.flourish(0);
    if (type === "failed") {
      effects.burst(x, y, colourOf("gold"), 36, 220);
      effects.jolt();
      this.#sound.crash();
    }
    const mechanic = this.#game.mechanics[this.#game.shows[index] ?? -1];
    if (type !== "fired" || !mechanic || mechanic.since === 1) return undefined;
    const tint = tintOf(mechanic.since);
    effects.ring(x, y, tint);
    effects.burst(...this.#focus(), tint, 10, 150);
    effects.say(...this.#focus(), tint, mechanic.title);
    this.#sound.flourish(mechanic.since);
    return mechanic;
  }

  /** `share` is how far the clock is between the last two ticks. */
  draw(elapsed: number, share: number) {
    const [pen, [width, height]] = [this.#pen, this.#game.size];
    const pixels = Math.round(pen.canvas.clientWidth * Math.min(devicePixelRatio, 2));
    if (pen.canvas.width !== pixels) {
      Object.assign(pen.canvas, { width: pixels, height: Math.ceil((pixels * height) / width) });
    }
    this.#seconds += elapsed * this.#pace;
    this.#effects.advance(elapsed);
    const mix = (from: number, to: number, part = share) => from + (to - from) * part;
    const [travel, seconds] = [mix(...this.#travel), this.#seconds];
    const vista = { sky: this.#game.sky, width, height, travel, seconds };

    pen.setTransform(pixels / width, 0, 0, pixels / width, 0, 0);
    this.#effects.shake(pen);
    drawBackdrop(pen, vista);
    const openings = new Map<number, Body>();
    for (const body of this.#bodies.toSorted((a, b) => layer(a) - layer(b))) {
      const before = this.#before.get(body.id) ?? body;
      const shown = { ...body, x: mix(before.x, body.x), y: mix(before.y, body.y) };
      if (body.shape === "gap") {
        const [last, ease] = [this.#openings.get(body.id) ?? shown, Math.min(1, 14 * elapsed)];
        shown.y = mix(last.y, shown.y, ease);
        shown.halfHeight = mix(last.halfHeight, shown.halfHeight, ease);
        openings.set(body.id, shown);
      }
      const [look = "orb", colour] = this.#game.kinds[body.kind] ?? [];
      if (shown.x < width + 100 + Math.abs(shown.halfWidth)) {
        drawBody(pen, shown, [look, colourOf(colour)], seconds, height);
      }
    }
    this.#openings = openings;
    if (this.#game.controls === "tap") drawWater(pen, vista);
    if (Math.abs(this.#pace - 1) > 0.01) {
      pen.fillStyle = this.#pace < 1 ? "#8fd3ff2a" : "#ff7a6622";
      pen.fillRect(0, 0, width, height);
    }
    this.#effects.draw(pen, this.#font);
  }
}

/** Walls at the back, and the first kind at the front. */
function layer(body: Body): number {
  return Number(body.shape !== "gap") + Number(body.kind === 0);
}
