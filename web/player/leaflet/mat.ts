// Draws a moment of a battle's film, from above and with the hero in the middle.

import type { Film } from "../../generated/types/evolve/Film.ts";
import { COSTUMES } from "../looks/costumes.ts";
import { CREATURES } from "../looks/creatures.ts";
import { type Look, type Pose, placed, spikes } from "../looks/pen.ts";
import { THINGS } from "../looks/things.ts";
import { colourOf, oval, type Pen } from "../scene.ts";

/** In the film's tenths of a unit: how much of the mat the longer side shows, and its squares. */
const SPAN = 200;
const SQUARE = 20;
/** For how many frames a burst and a mechanic's name are seen. */
const BURST = 4;
const CALL = 8;

type Figure = [look: Look | undefined, colour: string, radius: number];

/** In the order of the arena's table. */
const ENEMIES: Figure[] = [
  [CREATURES.puffer, colourOf("coral"), 6.5],
  [COSTUMES.rabbit, colourOf("cream"), 5.5],
  [COSTUMES.dog, "#b07a4f", 11],
];
const HEROES: Record<string, Look | undefined> = { ...COSTUMES, penguin: COSTUMES.bird };

/** A mechanic's name over the hero, when the bot sets it off. */
export interface Call {
  text: string;
  colour: string;
}

/** Where a mover is, a share of a frame later. */
function at([x = 0, y = 0, dx = 0, dy = 0]: number[], later: number): [number, number] {
  return [x + dx * later, y + dy * later];
}

function figure(pen: Pen, [look, colour, radius]: Figure, place: number[], mood: Partial<Pose>) {
  const still = { id: 0, kind: 0, x: 0, y: 0, vx: 0, vy: 0, charge: 0, health: 1, wear: 0 };
  const size = { shape: "circle" as const, halfWidth: radius, halfHeight: radius };
  const pose = { ...still, ...size, colour, seconds: 1, resting: false, hostile: false, ...mood };
  placed(pen, [...place, 0, radius], () => look?.(pen, pose));
}

function ring(pen: Pen, colour: string, x: number, y: number, radius: number, width: number) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width });
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.stroke();
}

function drawGround(pen: Pen, edge: number) {
  pen.fillStyle = "#2f8f74";
  pen.fillRect(-edge, -edge, 2 * edge, 2 * edge);
  Object.assign(pen, { strokeStyle: "#fff8ea2e", lineWidth: 0.6 });
  pen.beginPath();
  for (let line = -edge; line <= edge; line += SQUARE) {
    pen.moveTo(line, -edge);
    pen.lineTo(line, edge);
    pen.moveTo(-edge, line);
    pen.lineTo(edge, line);
  }
  pen.stroke();
}

/** `time` is in frames. It fills the pen's canvas. */
export function drawMoment(pen: Pen, film: Film, time: number, calls: Call[] = []) {
  const [index, later] = [Math.floor(time), time % 1];
  const [frame, next] = [film.frames[index], film.frames[index + 1]];
  if (!frame) return;
  // The camera follows the hero, whose turns would shake it if it only went on as it was going.
  const [[x, y], [toX, toY]] = [frame.hero, (next ?? frame).hero];
  const hero = at([x, y, toX - x, toY - y], later);
  const { width, height } = pen.canvas;
  const zoom = Math.max(width, height) / SPAN;
  const seconds = 1 + time * film.seconds_a_frame;

  pen.save();
  pen.fillStyle = "#d9b382";
  pen.fillRect(0, 0, width, height);
  pen.transform(zoom, 0, 0, zoom, width / 2 - hero[0] * zoom, height / 2 - hero[1] * zoom);
  drawGround(pen, 10 * (film.limit + 1));
  for (const [x, y, radius, burnt] of frame.warnings) {
    oval(pen, "#ff4d3d44", x, y, radius);
    oval(pen, "#ff4d3d66", x, y, (radius * burnt) / 100);
    ring(pen, "#ff7a66", x, y, radius, 1.2);
  }
  for (const place of frame.crystals) figure(pen, [THINGS.gem, colourOf("sky"), 2.6], place, {});
  for (const [kind, look] of ENEMIES.entries()) {
    for (const enemy of frame.enemies[kind] ?? []) {
      figure(pen, look, at(enemy, later), { seconds, hostile: true });
    }
  }
  const [orbiters, blades, bullets] = frame.pieces;
  for (const it of orbiters) oval(pen, colourOf("violet"), ...at(it, later), 4);
  for (const it of bullets) oval(pen, colourOf("cream"), ...at(it, later), 1.8);
  for (const it of blades) {
    placed(pen, [...at(it, later), seconds * 14], () => spikes(pen, colourOf("gold"), 3, 7, 2));
  }
  if (frame.shielded) ring(pen, "#fff8eacc", ...hero, 11, 1.4);
  figure(pen, [HEROES[film.hero] ?? COSTUMES.cat, colourOf("gold"), 7], hero, { seconds });

  const lately = (count: number) =>
    film.frames.slice(Math.max(0, index + 1 - count), index + 1).reverse();
  for (const [ago, { bursts }] of lately(BURST).entries()) {
    const age = (ago + later) / BURST;
    pen.globalAlpha = 1 - age;
    for (const [x, y, radius] of bursts) ring(pen, "#ffd166", x, y, radius * (0.7 + 0.3 * age), 4);
  }
  pen.globalAlpha = 1;
  const called = new Set(lately(CALL).flatMap((it) => it.fired));
  Object.assign(pen, { font: "800 8px system-ui, sans-serif", textAlign: "center" });
  Object.assign(pen, { strokeStyle: "#231d45", lineWidth: 2.4, lineJoin: "round" });
  for (const [row, call] of calls.filter((_, it) => called.has(it)).entries()) {
    pen.fillStyle = call.colour;
    pen.strokeText(call.text, hero[0], hero[1] - 16 - 9 * row);
    pen.fillText(call.text, hero[0], hero[1] - 16 - 9 * row);
  }
  pen.restore();
}
