// Chips of plastic that burst, tumble and bounce on the mat.

import type { Color } from "three";
import { Quads } from "./quads.ts";

const MAX_CHIPS = 900;
const GRAVITY = 26;

export interface Burst {
  x: number;
  y?: number;
  z: number;
  colors: Color[];
  count: number;
  speed: number;
  size?: number;
  /** Puffs are round and hang in the air. */
  puff?: boolean;
}

interface Chip {
  x: number;
  y: number;
  z: number;
  vx: number;
  vy: number;
  vz: number;
  color: Color;
  size: number;
  puff: boolean;
  spin: number;
  left: number;
}

const vertexShader = `
  attribute vec4 spot;
  attribute vec4 paint;
  attribute vec4 form;
  varying vec2 vSpot;
  varying vec4 vPaint;
  void main() {
    vSpot = position.xy * form.y;
    vPaint = paint;
    float tumble = mix(0.35 + 0.65 * abs(sin(form.x * 1.7)), 1.0, form.y);
    mat2 turn = mat2(cos(form.x), sin(form.x), -sin(form.x), cos(form.x));
    vec4 seen = modelViewMatrix * vec4(spot.xyz, 1.0);
    seen.xy += turn * (position.xy * vec2(1.0, tumble)) * spot.w;
    gl_Position = projectionMatrix * seen;
  }`;

const fragmentShader = `
  varying vec2 vSpot;
  varying vec4 vPaint;
  void main() {
    gl_FragColor = vec4(vPaint.rgb, vPaint.a * (1.0 - smoothstep(0.6, 1.0, length(vSpot))));
  }`;

export class Confetti extends Quads {
  #chips: Chip[] = [];

  constructor() {
    super(["spot", "paint", "form"], MAX_CHIPS, { vertexShader, fragmentShader });
    this.renderOrder = 5;
  }

  burst({ x, y = 0.8, z, colors, count, speed, size = 0.13, puff = false }: Burst): void {
    for (let made = 0; made < count && this.#chips.length < MAX_CHIPS; made++) {
      const color = colors[made % colors.length];
      if (!color) return;
      const angle = Math.random() * Math.PI * 2;
      const pace = speed * (0.35 + Math.random() * 0.65);
      this.#chips.push({
        x,
        y,
        z,
        vx: Math.cos(angle) * pace,
        vy: puff ? 1 : 3 + Math.random() * speed,
        vz: Math.sin(angle) * pace,
        color,
        size: size * (0.7 + Math.random() * 0.6),
        puff,
        spin: 6 + Math.random() * 12,
        left: (puff ? 0.28 : 0.55) * (0.8 + Math.random() * 0.7),
      });
    }
  }

  update(seconds: number): void {
    this.wipe();
    this.#chips = this.#chips.filter(({ left }) => left > seconds);
    for (const chip of this.#chips) {
      chip.left -= seconds;
      if (!chip.puff) chip.vy -= GRAVITY * seconds;
      chip.x += chip.vx * seconds;
      chip.y += chip.vy * seconds;
      chip.z += chip.vz * seconds;
      if (chip.y < chip.size) {
        chip.y = chip.size;
        chip.vy = Math.abs(chip.vy) * 0.4;
      }
      const { x, y, z, color, puff, left } = chip;
      const size = chip.size * Math.min(1, left * 5);
      const [opacity, round] = puff ? [0.55, 1] : [1, 0];
      this.push(x, y, z, size, color.r, color.g, color.b, opacity, left * chip.spin, round, 0, 0);
    }
  }
}
