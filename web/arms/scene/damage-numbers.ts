// Damage numbers that pop up from a hit, drawn from a strip of digits.

import { CanvasTexture, Color, MathUtils, type Vector3 } from "three";
import { Quads } from "./quads.ts";

const GLYPHS = "0123456789!-+";
const CELL = 96;
const LIFE = 0.6;
const MAX_NUMBERS = 40;

const STYLES = {
  hit: { color: new Color(1.3, 1.25, 1.1), size: 0.38 },
  critical: { color: new Color(1.7, 0.85, 0.03), size: 0.62 },
  hurt: { color: new Color(1.7, 0.08, 0.06), size: 0.75 },
  heal: { color: new Color(0.2, 1.6, 0.5), size: 0.6 },
};

interface FloatingNumber {
  text: string;
  x: number;
  z: number;
  style: keyof typeof STYLES;
  age: number;
}

const vertexShader = `
  attribute vec4 spot;
  attribute vec4 paint;
  attribute vec4 glyph;
  varying vec2 vUv;
  varying vec4 vPaint;
  void main() {
    vUv = position.xy * 0.5 + 0.5;
    vUv.x = (vUv.x + glyph.x) / ${GLYPHS.length}.0;
    vPaint = paint;
    vec4 seen = modelViewMatrix * vec4(spot.xyz, 1.0);
    seen.xy += (position.xy + vec2(glyph.y, 0.0)) * spot.w;
    gl_Position = projectionMatrix * seen;
  }`;

const fragmentShader = `
  uniform sampler2D strip;
  varying vec2 vUv;
  varying vec4 vPaint;
  void main() {
    gl_FragColor = texture2D(strip, vUv) * vPaint;
  }`;

export class DamageNumbers extends Quads {
  #numbers: FloatingNumber[] = [];

  /** The display font must have loaded. */
  constructor() {
    const uniforms = { strip: { value: digitStrip() } };
    super(["spot", "paint", "glyph"], MAX_NUMBERS * 5, {
      vertexShader,
      fragmentShader,
      uniforms,
      depthTest: false,
    });
    this.renderOrder = 20;
  }

  show(damage: number, x: number, z: number, style: FloatingNumber["style"]): void {
    // When many numbers are up, ordinary hits are left out, so that the toys stay in sight.
    if (style === "hit" && this.#numbers.length >= MAX_NUMBERS * 0.45) return;
    // Overlapping numbers cannot be read. A new ordinary hit is skipped; any other replaces the
    // old.
    const apart = (old: FloatingNumber): boolean =>
      old.age > 0.25 || Math.hypot(old.x - x, old.z - z) > 1;
    if (style === "hit" && !this.#numbers.every(apart)) return;
    this.#numbers = this.#numbers.filter((old) => old.style === "hurt" || apart(old));
    if (this.#numbers.length >= MAX_NUMBERS) this.#numbers.shift();
    const amount = Math.max(1, Math.round(damage));
    const text = {
      hit: `${amount}`,
      critical: `${amount}!`,
      hurt: `-${amount}`,
      heal: `+${amount}`,
    }[style];
    this.#numbers.push({ text, x, z, style, age: 0 });
  }

  update(seconds: number, hero: Vector3): void {
    this.wipe();
    this.#numbers = this.#numbers.filter(({ age }) => age + seconds < LIFE);
    for (const number of this.#numbers) {
      number.age += seconds;
      const { text, x, z, style, age } = number;
      const { color, size } = STYLES[style];
      const done = age / LIFE;
      const pop = size * (1 + 0.6 * Math.exp(-age * 18));
      const y = 1.5 + Math.sqrt(done);
      // From the camera, a number a step in front of the hero would cover it.
      const apart = Math.hypot(x - hero.x, z - hero.z - (y - 1.2) * 0.85);
      const clear =
        style === "hurt" || style === "heal" ? 1 : MathUtils.smoothstep(apart, 1.2, 2.4);
      const opacity = Math.min(1, (1 - done) * 4) * clear;
      for (let at = 0; at < text.length; at++) {
        const [glyph, along] = [
          GLYPHS.indexOf(text.charAt(at)),
          (at - (text.length - 1) / 2) * 0.86,
        ];
        this.push(x, y, z, pop, color.r, color.g, color.b, opacity, glyph, along, 0, 0);
      }
    }
  }
}

function digitStrip(): CanvasTexture {
  const canvas = document.createElement("canvas");
  canvas.width = CELL * GLYPHS.length;
  canvas.height = CELL;
  const pen = canvas.getContext("2d");
  if (pen) {
    pen.font = `${CELL * 0.74}px Anton`;
    pen.textAlign = "center";
    pen.lineJoin = "round";
    pen.lineWidth = CELL * 0.13;
    pen.fillStyle = "#fff";
    [...GLYPHS].forEach((glyph, index) => {
      pen.strokeText(glyph, (index + 0.5) * CELL, CELL * 0.82);
      pen.fillText(glyph, (index + 0.5) * CELL, CELL * 0.82);
    });
  }
  return new CanvasTexture(canvas);
}
