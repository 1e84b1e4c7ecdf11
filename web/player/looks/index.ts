// Draws one body with the picture that its kind names.

import { glow, type Pen } from "../scene.ts";
import { ANIMALS } from "./animals.ts";
import { BOXES, block } from "./boxes.ts";
import { CHARACTERS } from "./characters.ts";
import { drawGateSide, moth } from "./flyer.ts";
import { type Look, type Pose, shade, spikes } from "./pen.ts";
import { PICKUPS } from "./pickups.ts";
import { THINGS } from "./things.ts";

const ROUND: Record<string, Look> = { moth, ...THINGS, ...PICKUPS, ...CHARACTERS, ...ANIMALS };

export function drawBody(pen: Pen, pose: Pose, look: string, screenHeight: number) {
  const { halfWidth, halfHeight, charge } = pose;
  pen.save();
  pen.translate(pose.x, pose.y);
  if (charge > 0 && look !== "cup") {
    glow(pen, "#ffd166", 0, 0, Math.abs(halfWidth) + 10 * Math.min(charge, 5));
  }
  if (pose.shape === "gap") {
    // The mark in the middle is what "dead centre" means.
    spikes(pen, "#fff8ea77", 4, 7, 2.2);
    drawGateSide(pen, pose, screenHeight, look === "reeds");
    pen.scale(1, -1);
    drawGateSide(pen, pose, screenHeight, look === "reeds");
  } else if (pose.shape === "segment") {
    Object.assign(pen, { strokeStyle: shade(pose.colour, -0.3), lineWidth: 6, lineCap: "round" });
    pen.beginPath();
    pen.moveTo(-halfWidth, -halfHeight);
    pen.lineTo(halfWidth, halfHeight);
    pen.stroke();
  } else if (BOXES[look]) {
    BOXES[look](pen, pose);
  } else if (pose.shape === "box" && (look === "orb" || !ROUND[look])) {
    block(pen, pose);
  } else {
    // A round picture cannot fill a wide box, so it rides on a block that does.
    const rides = pose.shape === "box" && halfWidth > 1.5 * halfHeight;
    if (rides) block(pen, { ...pose, colour: shade(pose.colour, -0.2) });
    const radius = rides ? Math.min(1.5 * halfHeight, halfWidth / 2) : halfHeight;
    pen.scale(radius, radius);
    (ROUND[look] ?? THINGS.orb)?.(pen, pose);
  }
  pen.restore();
}
