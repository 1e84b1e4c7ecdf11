// The sky, hills and water behind a game, each sliding at its own share of the scroll.

import { glow, noise, oval, type Pen } from "../scene.ts";

const DUSK = { sky: ["#1b1f4b", "#55408a", "#e88a7d"], hills: ["#5b4585", "#35326b"], stars: 46 };
const SKIES: Record<string, typeof DUSK> = {
  dusk: DUSK,
  dawn: { sky: ["#3b4f8f", "#b57ba6", "#ffc98f"], hills: ["#9a6f9c", "#5f548c"], stars: 10 },
  night: { sky: ["#070b22", "#14204d", "#2a4a78"], hills: ["#1f3563", "#142448"], stars: 80 },
  day: { sky: ["#2f7fd0", "#69b4ea", "#c9ecf5"], hills: ["#7dbfb0", "#4f9d8e"], stars: 0 },
};

export interface Backdrop {
  sky: string;
  width: number;
  height: number;
  travel: number;
  seconds: number;
}

export function drawOutdoors(pen: Pen, { sky, width, height, travel, seconds }: Backdrop) {
  const theme = SKIES[sky] ?? DUSK;
  const gradient = pen.createLinearGradient(0, 0, 0, height * 0.85);
  for (const [index, colour] of theme.sky.entries()) gradient.addColorStop(index / 2, colour);
  pen.fillStyle = gradient;
  pen.fillRect(-20, -20, width + 40, height + 40);

  for (let star = 0; star < theme.stars; star++) {
    pen.globalAlpha = 0.45 + 0.35 * Math.sin(seconds * (1 + noise(star)) + star);
    const x = width - ((noise(star) * width + travel * 0.02) % width);
    oval(pen, "#fff8ea", x, noise(star + 99) * height * 0.55, 0.6 + noise(star + 7));
  }
  pen.globalAlpha = 1;
  const [moonX, moonY] = [width * 0.74, height * 0.23];
  glow(pen, "#fff1c9", moonX, moonY, 110);
  oval(pen, "#fff1c9", moonX, moonY, 34);
  if (theme.stars > 0) {
    oval(pen, "#f0dcae", moonX - 11, moonY - 8, 7);
    oval(pen, "#f0dcae", moonX + 12, moonY + 11, 5);
    oval(pen, "#f0dcae", moonX + 10, moonY - 16, 3);
  }

  for (const [layer, colour] of theme.hills.entries()) {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.moveTo(-20, height + 20);
    for (let x = -20; x <= width + 30; x += 10) {
      const along = x + travel * (0.1 + 0.15 * layer) + 300 * layer;
      const rise = 24 * Math.sin(along / 83) + 11 * Math.sin(along / 37);
      pen.lineTo(x, height * (0.77 + 0.09 * layer) + rise);
    }
    pen.lineTo(width + 30, height + 20);
    pen.fill();
  }
}

/** Draws the water. It goes in front of the bodies, so that they seem to stand in it. */
export function drawWater(pen: Pen, { width, height, travel, seconds }: Backdrop) {
  for (const [layer, colour] of ["#4f7fc4aa", "#1c2c63"].entries()) {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.moveTo(-20, height + 20);
    for (let x = -20; x <= width + 26; x += 6) {
      const wave = Math.sin((x + travel) / 17 + seconds * (2 - 4 * layer));
      pen.lineTo(x, height - 17 + 7 * layer + 2.5 * wave);
    }
    pen.lineTo(width + 26, height + 20);
    pen.fill();
  }
}
