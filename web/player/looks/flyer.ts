// The moth, and the reeds that it flies between.

import { glow, noise, oval, type Pen } from "../scene.ts";
import { INK, type Look, type Pose, roundedBox } from "./pen.ts";

export const moth: Look = (pen, { colour, seconds, vy }) => {
  glow(pen, colour, 0, 0, 3.2);
  pen.scale(1 / 13, 1 / 13);
  pen.rotate(Math.max(-0.4, Math.min(0.8, vy / 800)));
  const beat = Math.sin(seconds * (vy < 0 ? 42 : 11));
  for (const [fill, lean, length] of [
    ["#e9c9ff", -1.15, 11],
    ["#fff8ea", -0.5, 14],
  ] as const) {
    pen.save();
    pen.translate(-2, -4);
    pen.rotate(lean + 0.4 * beat);
    oval(pen, fill, 0, -length, length * 0.62, length);
    oval(pen, "#ff9d85", 0, -length * 1.3, length * 0.26);
    pen.restore();
  }
  oval(pen, "#e0a040", -7, 3, 10, 7, -0.25);
  oval(pen, colour, -3, 2, 9, 8.5);
  oval(pen, "#fff1c9", 5, 0, 9.5);
  pen.strokeStyle = "#fff1c9";
  pen.lineWidth = 1.4;
  for (const tip of [10, 17]) {
    pen.beginPath();
    pen.moveTo(6, -8);
    pen.quadraticCurveTo(tip - 5, -17, tip, -17 + beat);
    pen.stroke();
    oval(pen, colour, tip, -17 + beat, 1.9);
  }
  const open = seconds % 3.2 > 0.12 ? 3.4 : 0.6;
  for (const x of [4.5, 11]) {
    oval(pen, INK, x, -1, 2.2, open);
    oval(pen, "#ffffff", x + 0.6, -2.2, 0.8);
  }
  oval(pen, "#ff9d85", 1.5, 4, 2.4, 1.5);
};

/** One side of a gate: a bundle that starts at `edge` and runs `length` downward. */
export function drawGateSide(pen: Pen, body: Pose, length: number, isReeds: boolean) {
  const { colour } = body;
  const [left, edge, stalk] = [-body.halfWidth, body.halfHeight, body.halfWidth / 2];
  if (!isReeds) return roundedBox(pen, colour, left, edge, 2 * body.halfWidth, length);
  for (let index = 0; index < 4; index++) {
    const [x, top] = [left + index * stalk, edge + (index % 3 ? 0 : 5)];
    roundedBox(pen, colour, x, top + 20, stalk, length);
    pen.fillStyle = "#10233f55";
    pen.fillRect(x + stalk * 0.62, top + 26, stalk * 0.38, length);
    for (let y = top + 70 + 50 * noise(body.id * 4 + index); y < length; y += 74) {
      pen.fillRect(x, y, stalk, 3);
    }
    roundedBox(pen, index % 2 ? "#b9683f" : "#d4854e", x, top, stalk, 40);
    roundedBox(pen, "#ffe0b055", x + stalk * 0.2, top + 5, stalk * 0.2, 24);
  }
}
