// Draws a moment of a battle's film, from above and with the hero in the middle.

import type { Film } from "../../generated/types/evolve/Film.ts";
import { ANIMALS } from "../looks/animals.ts";
import { CHARACTERS } from "../looks/characters.ts";
import { type Look, type Pose, spikes, stillPose, transformed } from "../looks/pen.ts";
import { THINGS } from "../looks/things.ts";
import { colourOf, oval, type Pen } from "../scene.ts";

/** How much ground the canvas's longer side shows, in the film's tenths of a unit. */
const SPAN = 200;
/** The side of a square of the ground's grid, in the same units. */
const SQUARE = 20;
/** For how many frames a burst is shown. */
const BURST_FRAMES = 4;
/** For how many frames a mechanic's name is shown. */
const LABEL_FRAMES = 8;

type Figure = [look: Look | undefined, colour: string, radius: number];

/** The picture of each kind of enemy, in the order of the arena's table. */
const ENEMIES: Figure[] = [
  [CHARACTERS.puffer, colourOf("coral"), 6.5],
  [ANIMALS.rabbit, colourOf("cream"), 5.5],
  [ANIMALS.dog, "#b07a4f", 11],
];
const HEROES: Record<string, Look | undefined> = { ...ANIMALS, penguin: ANIMALS.bird };

/** A mechanic's name over the hero, when the bot sets it off. */
export interface Label {
  text: string;
  colour: string;
}

/** The position of a moving thing, `later` of a frame after it was recorded. */
function positionOf([x = 0, y = 0, dx = 0, dy = 0]: number[], later: number): [number, number] {
  return [x + dx * later, y + dy * later];
}

function drawFigure(
  pen: Pen,
  [look, colour, radius]: Figure,
  place: number[],
  mood: Partial<Pose>,
) {
  const pose = { ...stillPose(colour, radius), ...mood };
  transformed(pen, [...place, 0, radius], () => look?.(pen, pose));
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

/** Fills the canvas with the film at `time`, which is in frames and may be fractional. */
export function drawMoment(pen: Pen, film: Film, time: number, labels: Label[] = []) {
  const [index, later] = [Math.floor(time), time % 1];
  const [frame, next] = [film.frames[index], film.frames[index + 1]];
  if (!frame) return;
  // The camera moves toward the hero's next recorded position. Following its velocity instead would
  // shake at every turn.
  const [[x, y], [toX, toY]] = [frame.hero, (next ?? frame).hero];
  const hero = positionOf([x, y, toX - x, toY - y], later);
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
  for (const place of frame.crystals)
    drawFigure(pen, [THINGS.gem, colourOf("sky"), 2.6], place, {});
  for (const [kind, look] of ENEMIES.entries()) {
    for (const enemy of frame.enemies[kind] ?? []) {
      drawFigure(pen, look, positionOf(enemy, later), { seconds, hostile: true });
    }
  }
  const [orbiters, blades, bullets] = frame.pieces;
  for (const it of orbiters) oval(pen, colourOf("violet"), ...positionOf(it, later), 4);
  for (const it of bullets) oval(pen, colourOf("cream"), ...positionOf(it, later), 1.8);
  for (const it of blades) {
    transformed(pen, [...positionOf(it, later), seconds * 14], () =>
      spikes(pen, colourOf("gold"), 3, 7, 2),
    );
  }
  if (frame.shielded) ring(pen, "#fff8eacc", ...hero, 11, 1.4);
  drawFigure(pen, [HEROES[film.hero] ?? ANIMALS.cat, colourOf("gold"), 7], hero, { seconds });

  const recentFrames = (count: number) =>
    film.frames.slice(Math.max(0, index + 1 - count), index + 1).reverse();
  for (const [ago, { bursts }] of recentFrames(BURST_FRAMES).entries()) {
    const age = (ago + later) / BURST_FRAMES;
    pen.globalAlpha = 1 - age;
    for (const [x, y, radius] of bursts) ring(pen, "#ffd166", x, y, radius * (0.7 + 0.3 * age), 4);
  }
  pen.globalAlpha = 1;
  const fired = new Set(recentFrames(LABEL_FRAMES).flatMap((it) => it.fired));
  Object.assign(pen, { font: "800 8px system-ui, sans-serif", textAlign: "center" });
  Object.assign(pen, { strokeStyle: "#231d45", lineWidth: 2.4, lineJoin: "round" });
  for (const [row, label] of labels.filter((_, it) => fired.has(it)).entries()) {
    pen.fillStyle = label.colour;
    pen.strokeText(label.text, hero[0], hero[1] - 16 - 9 * row);
    pen.fillText(label.text, hero[0], hero[1] - 16 - 9 * row);
  }
  pen.restore();
}
