// The drawing functions that every picture is made of. Round pictures are drawn with a radius of 1.

import { type Body, oval, type Pen } from "../scene.ts";

/** A body as it is drawn in one frame. */
export interface Pose extends Body {
  colour: string;
  /** The body's own animation clock, so that no two bodies blink together. */
  seconds: number;
  /** The share of its health that it has lost. */
  wear: number;
  /** Whether it is an avatar that is not in control. */
  resting: boolean;
  hostile: boolean;
  /** The way in which its rules push other things, for a picture of wind. */
  blows?: [number, number];
}

/** A round body at rest at the origin, for a picture that is not part of a run. */
export function stillPose(colour: string, radius: number): Pose {
  const place = { x: 0, y: 0, vx: 0, vy: 0, halfWidth: radius, halfHeight: radius };
  const state = { id: 0, kind: 0, charge: 0, health: 0, load: 0, warning: 0, wear: 0, seconds: 1 };
  return { ...place, ...state, colour, shape: "circle", resting: false, hostile: false };
}

export type Look = (pen: Pen, pose: Pose) => void;
export type Mood = "glad" | "cross" | "asleep" | "sad" | "startled";

export const INK = "#231d45";
export const CREAM = "#fff8ea";
export const BLUSH = "#ff8f9caa";

/** Mixes a colour with white for an `amount` above zero, and with `INK` for one below. */
export function shade(colour: string, amount: number): string {
  const toward = amount > 0 ? "#ffffff" : INK;
  const channels = [1, 3, 5].map((at) => {
    const [from, to] = [colour, toward].map((it) => Number.parseInt(it.slice(at, at + 2), 16));
    const mixed = (from ?? 0) + ((to ?? 0) - (from ?? 0)) * Math.abs(amount);
    return Math.round(mixed).toString(16).padStart(2, "0");
  });
  return `#${channels.join("")}`;
}

export function roundedBox(
  pen: Pen,
  fill: string,
  x: number,
  y: number,
  w: number,
  h: number,
  r = 7,
) {
  pen.fillStyle = fill;
  pen.beginPath();
  pen.roundRect(x, y, w, h, r);
  pen.fill();
}

const paths = new Map<string, Path2D>();

function pathOf(outline: string): Path2D {
  const path = paths.get(outline) ?? new Path2D(outline);
  paths.set(outline, path);
  return path;
}

/** Fills an SVG path. `outline` must be a constant, since paths are cached. */
export function fillPath(pen: Pen, fill: string, outline: string) {
  pen.fillStyle = fill;
  pen.fill(pathOf(outline));
}

export function strokePath(pen: Pen, colour: string, width: number, outline: string) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineCap: "round" });
  pen.lineJoin = "round";
  pen.stroke(pathOf(outline));
}

/** Draws the right half of something, and its mirror image. */
export function mirrored(pen: Pen, draw: (side: number) => void) {
  for (const side of [-1, 1]) {
    pen.save();
    pen.scale(side, 1);
    draw(side);
    pen.restore();
  }
}

/** Draws with the origin moved, turned and scaled. */
export function transformed(pen: Pen, [x, y, turn = 0, size = 1]: number[], draw: () => void) {
  pen.save();
  pen.translate(x ?? 0, y ?? 0);
  pen.rotate(turn);
  pen.scale(size, size);
  draw();
  pen.restore();
}

/** Draws a box with x along its longer side, which for a tall box is upward. */
export function lengthwise(pen: Pen, pose: Pose, draw: (long: number, short: number) => void) {
  const { halfWidth: w, halfHeight: h } = pose;
  transformed(pen, [0, 0, h > w ? -Math.PI / 2 : 0], () => draw(Math.max(w, h), Math.min(w, h)));
}

const MAX_TILES = 48;

/** Cuts a box along its longer side into tiles that are nearly square, and draws each at the origin. */
export function tiled(pen: Pen, pose: Pose, draw: (halfWidth: number, halfHeight: number) => void) {
  const { halfWidth: w, halfHeight: h } = pose;
  const count = Math.min(MAX_TILES, Math.round(Math.max(w, h) / Math.min(w, h)) || 1);
  for (let tile = 0; tile < count; tile++) {
    const along = (2 * tile + 1) / count - 1;
    if (h > w) transformed(pen, [0, h * along], () => draw(w, h / count));
    else transformed(pen, [w * along, 0], () => draw(w / count, h));
  }
}

export function spikes(pen: Pen, colour: string, points: number, outer: number, inner: number) {
  pen.fillStyle = colour;
  pen.beginPath();
  for (let corner = 0; corner < 2 * points; corner++) {
    const [reach, angle] = [corner % 2 ? inner : outer, (corner * Math.PI) / points];
    pen.lineTo(reach * Math.sin(angle), -reach * Math.cos(angle));
  }
  pen.fill();
}

const MOUTHS: Record<Mood, string> = {
  glad: "M-.14 .24Q0 .42 .14 .24",
  cross: "M-.14 .36Q0 .26 .14 .36",
  sad: "M-.16 .4Q0 .22 .16 .4",
  asleep: "M-.06 .3H.06",
  startled: "M0 .26a.08 .1 0 1 0 .01 0",
};

/** Draws a face that looks the way that the body is moving. */
export function face(pen: Pen, { seconds, vx, hostile }: Pose, usual: Mood, y = 0, size = 1) {
  const mood = hostile && usual === "glad" ? "cross" : usual;
  transformed(pen, [0.14 * size * Math.max(-1, Math.min(1, vx / 120)), y, 0, size], () => {
    mirrored(pen, (side) => {
      if (mood === "asleep" || seconds % 3.4 < 0.12) {
        strokePath(pen, INK, 0.09, "M.2 0Q.35 .14 .5 0");
      } else {
        oval(pen, INK, 0.35, 0, 0.14, 0.19);
        oval(pen, "#ffffff", 0.35 + 0.04 * side, -0.07, 0.055);
      }
      if (mood === "cross") strokePath(pen, INK, 0.09, "M.16 -.2L.52 -.34");
      else oval(pen, BLUSH, 0.6, 0.25, 0.15, 0.09);
    });
    strokePath(pen, INK, 0.08, MOUTHS[mood]);
  });
}
