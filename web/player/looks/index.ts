// Draws one body with the picture that its kind names. Any picture can go on any shape.

import { glow, type Pen } from "../scene.ts";
import { ANIMALS } from "./animals.ts";
import { BARRIERS } from "./barriers.ts";
import { BOXES, block } from "./boxes.ts";
import { CHARACTERS } from "./characters.ts";
import { DEVICES } from "./devices.ts";
import { drawGateSide, moth } from "./flyer.ts";
import { type Look, type Pose, shade, spikes, tiled, transformed } from "./pen.ts";
import { PICKUPS } from "./pickups.ts";
import { THINGS } from "./things.ts";

const ROUND: Record<string, Look> = {
  moth,
  ...THINGS,
  ...PICKUPS,
  ...DEVICES,
  ...CHARACTERS,
  ...ANIMALS,
};
const BOXED: Record<string, Look> = { ...BOXES, ...BARRIERS };

/** The round pictures that fill a long box by standing in a row. Any other rides on a block. */
const IN_ROWS = ["spike", "thorn", "bubble", "steam", "arrow", "mine", "fan", "cloud", "flower"];
/** The pictures that stand for no picture: a kind that names none has `orb`. */
const PLAIN = ["orb", "block", "reeds"];
/** Half the thickness of a stroke that has a picture. */
const STROKE_HALF = 4.5;

function drawRound(pen: Pen, pose: Pose, look: string, radius: number) {
  transformed(pen, [0, 0, 0, radius], () => (ROUND[look] ?? THINGS.orb)?.(pen, pose));
}

function drawBox(pen: Pen, pose: Pose, look: string) {
  const sides = [pose.halfWidth, pose.halfHeight];
  const [short, long] = [Math.min(...sides), Math.max(...sides)];
  if (BOXED[look]) {
    BOXED[look](pen, pose);
  } else if (PLAIN.includes(look)) {
    block(pen, pose);
  } else if (long <= 1.5 * short) {
    drawRound(pen, pose, look, pose.halfHeight);
  } else if (IN_ROWS.includes(look)) {
    tiled(pen, pose, (w, h) => drawRound(pen, pose, look, Math.min(w, h)));
  } else {
    block(pen, { ...pose, colour: shade(pose.colour, -0.3) });
    drawRound(pen, pose, look, Math.min(1.5 * short, long / 2));
  }
}

function drawGap(pen: Pen, pose: Pose, look: string, screenHeight: number) {
  // The mark in the middle is what "dead centre" means.
  spikes(pen, "#fff8ea77", 4, 7, 2.2);
  for (const side of [1, -1]) {
    pen.save();
    pen.scale(1, side);
    if (BARRIERS[look] || IN_ROWS.includes(look) || look === "stone") {
      pen.translate(0, pose.halfHeight + screenHeight / 2);
      drawBox(pen, { ...pose, halfHeight: screenHeight / 2 }, look);
    } else {
      const hasEmblem = ROUND[look] && look !== "orb";
      const colour = shade(pose.colour, hasEmblem ? -0.4 : 0);
      drawGateSide(pen, { ...pose, colour }, screenHeight, look === "reeds");
      pen.translate(0, pose.halfHeight + pose.halfWidth);
      pen.scale(1, side);
      if (hasEmblem) drawRound(pen, pose, look, 0.7 * pose.halfWidth);
    }
    pen.restore();
  }
}

function drawSegment(pen: Pen, pose: Pose, look: string) {
  const { halfWidth, halfHeight } = pose;
  if (BARRIERS[look]) {
    pen.rotate(Math.atan2(halfHeight, halfWidth));
    const half = Math.hypot(halfWidth, halfHeight) + 1;
    return BARRIERS[look](pen, { ...pose, halfWidth: half, halfHeight: STROKE_HALF });
  }
  Object.assign(pen, { strokeStyle: shade(pose.colour, -0.3), lineWidth: 6, lineCap: "round" });
  pen.beginPath();
  pen.moveTo(-halfWidth, -halfHeight);
  pen.lineTo(halfWidth, halfHeight);
  pen.stroke();
  if (ROUND[look] && look !== "orb") drawRound(pen, pose, look, 7);
}

function drawCircle(pen: Pen, pose: Pose, look: string) {
  if (!BOXED[look]) return drawRound(pen, pose, look, pose.halfHeight);
  // These have an outline of their own.
  if (!["door", "plate", "cup", "spring"].includes(look)) {
    pen.beginPath();
    pen.arc(0, 0, pose.halfHeight, 0, 2 * Math.PI);
    pen.clip();
  }
  BOXED[look](pen, { ...pose, halfWidth: pose.halfHeight });
}

export function drawBody(pen: Pen, pose: Pose, look: string, screenHeight: number) {
  const { halfWidth, charge, shape } = pose;
  pen.save();
  pen.translate(pose.x, pose.y);
  if (charge > 0 && look !== "cup") {
    glow(pen, "#ffd166", 0, 0, Math.abs(halfWidth) + 10 * Math.min(charge, 5));
  }
  if (shape === "gap") drawGap(pen, pose, look, screenHeight);
  else if (shape === "segment") drawSegment(pen, pose, look);
  else if (shape === "box") drawBox(pen, pose, look);
  else drawCircle(pen, pose, look);
  pen.restore();
}
