// Sparks, rings, rising words and screen shake. None of them affects the game.

import { oval, type Pen } from "./scene.ts";

interface Particle {
  x: number;
  y: number;
  vx: number;
  vy: number;
  colour: string;
  /** The share of its life that is left, from 1 down to 0. */
  life: number;
  form: "spark" | "ring" | { words: string };
}

interface Beam {
  from: [number, number];
  to: [number, number];
  life: number;
}

const MAX_PARTICLES = 300;
const MAX_BEAMS = 40;
const BEAM_SECONDS = 0.28;
/** The height of a line of rising words. */
const LINE_HEIGHT = 18;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Effects {
  #particles: Particle[] = [];
  #beams: Beam[] = [];
  #shake = 0;
  /** How fast the scenery carries sparks to the left. */
  drift = 0;

  #add(particle: Omit<Particle, "life">) {
    if (this.#particles.length < MAX_PARTICLES) this.#particles.push({ ...particle, life: 1 });
  }

  burst(x: number, y: number, colour: string, count: number, speed: number) {
    for (let index = 0; index < count; index++) {
      const [angle, pace] = [Math.random() * 2 * Math.PI, speed * (0.3 + Math.random())];
      const [vx, vy] = [pace * Math.cos(angle) - 0.3 * this.drift, pace * Math.sin(angle)];
      this.#add({ x, y, vx, vy, colour, form: "spark" });
    }
  }

  ring(x: number, y: number, colour: string) {
    this.#add({ x, y, vx: -0.7 * this.drift, vy: 0, colour, form: "ring" });
  }

  beam(from: [number, number], to: [number, number]) {
    this.#beams = [...this.#beams.slice(1 - MAX_BEAMS), { from, to, life: 1 }];
  }

  /** Shows rising words. They are placed above any others that they would overlap. */
  say(x: number, y: number, colour: string, words: string) {
    let height = y - 34;
    const said = this.#particles.filter(
      (it) => typeof it.form === "object" && Math.abs(it.x - x) < 150,
    );
    for (const other of said.sort((a, b) => b.y - a.y)) {
      if (Math.abs(other.y - height) < LINE_HEIGHT) height = other.y - LINE_HEIGHT;
    }
    this.#add({ x, y: height, vx: 0, vy: -36, colour, form: { words } });
  }

  startShake() {
    if (!reducedMotion.matches) this.#shake = 9;
  }

  advance(seconds: number) {
    this.#shake = Math.max(0, this.#shake - 30 * seconds);
    for (const particle of this.#particles) {
      particle.x += particle.vx * seconds;
      particle.y += particle.vy * seconds;
      particle.life -= seconds * (typeof particle.form === "object" ? 0.9 : 1.7);
    }
    this.#particles = this.#particles.filter((particle) => particle.life > 0);
    for (const beam of this.#beams) beam.life -= seconds / BEAM_SECONDS;
    this.#beams = this.#beams.filter((beam) => beam.life > 0);
  }

  shake(pen: Pen) {
    pen.translate(this.#shake * (Math.random() - 0.5), this.#shake * (Math.random() - 0.5));
  }

  draw(pen: Pen, font: string, width: number) {
    for (const { from, to, life } of this.#beams) {
      pen.beginPath();
      pen.moveTo(...from);
      pen.lineTo(...to);
      for (const [strokeStyle, thickness] of [
        ["#ff7a6666", 12],
        ["#ffd166", 6],
        ["#ffffff", 2.5],
      ] as const) {
        Object.assign(pen, { strokeStyle, lineWidth: thickness * life, lineCap: "round" });
        pen.stroke();
      }
    }
    for (const { x, y, colour, life, form } of this.#particles) {
      pen.globalAlpha = Math.min(1, 2 * life);
      if (form === "spark") {
        oval(pen, colour, x, y, 0.5 + 2.6 * life);
      } else if (form === "ring") {
        Object.assign(pen, { strokeStyle: colour, lineWidth: 5 * life });
        pen.beginPath();
        pen.arc(x, y, 62 - 46 * life * life, 0, 2 * Math.PI);
        pen.stroke();
      } else {
        Object.assign(pen, { font: `800 16px ${font}`, fillStyle: colour, lineJoin: "round" });
        Object.assign(pen, { strokeStyle: "#1b1b3a", lineWidth: 4 });
        const span = pen.measureText(form.words).width;
        const left = Math.max(6, Math.min(width - span - 6, x - span / 2));
        pen.strokeText(form.words, left, y);
        pen.fillText(form.words, left, y);
      }
    }
    pen.globalAlpha = 1;
  }
}
