// Draws the background for each `sky` that a rules file can name.

import { fillPath, roundedBox, spikes, strokePath, transformed } from "../looks/pen.ts";
import { glow, noise, oval, type Pen } from "../scene.ts";
import { type Backdrop, drawOutdoors } from "./outdoors.ts";

function fillGradient(pen: Pen, { width, height }: Backdrop, ...colours: string[]) {
  const light = pen.createLinearGradient(0, 0, 0, height);
  for (const [at, colour] of colours.entries())
    light.addColorStop(at / (colours.length - 1), colour);
  pen.fillStyle = light;
  pen.fillRect(-20, -20, width + 40, height + 40);
}

/** Draws specks that drift down, or up if `speed` is negative. The larger ones move faster. */
function drawSpecks(
  pen: Pen,
  backdrop: Backdrop,
  colour: string,
  count: number,
  speed: number,
  size: number,
) {
  const { width, height, seconds } = backdrop;
  for (let speck = 0; speck < count; speck++) {
    const near = 0.3 + noise(speck + 7);
    const y = noise(speck + 99) * height + seconds * speed * near;
    oval(pen, colour, noise(speck) * width, y - height * Math.floor(y / height), size * near);
  }
}

const BACKDROPS: Record<string, (pen: Pen, backdrop: Backdrop) => void> = {
  space(pen, backdrop) {
    const { width, height } = backdrop;
    fillGradient(pen, backdrop, "#0a0c2b", "#1a1650", "#35246e");
    glow(pen, "#5a3aa8", width * 0.15, height * 0.3, 190);
    glow(pen, "#1f5f8f", width * 0.9, height * 0.6, 170);
    drawSpecks(pen, backdrop, "#fff8eaaa", 56, 26, 1.1);
    transformed(pen, [width * 0.8, height * 0.27, -0.35], () => {
      oval(pen, "#4a3d8c", 0, 0, 24);
      strokePath(pen, "#7665bd", 3, "M-23 -7A42 9 0 1 0 23 -7");
    });
    glow(pen, "#6ff0c0", width / 2, height + 150, 270);
    oval(pen, "#2f6fb0", width / 2, height + 390, width * 1.3, 420);
    for (const x of [0.17, 0.55, 0.86]) oval(pen, "#49b58f", width * x, height - 4, 34, 11);
  },
  reef(pen, backdrop) {
    const { width, height, seconds } = backdrop;
    fillGradient(pen, backdrop, "#0b2f55", "#176a80", "#2f9c98", "#58b8a0");
    for (let ray = 0; ray < 4; ray++) {
      transformed(
        pen,
        [width * (0.1 + 0.28 * ray), -30, 0.25 + 0.05 * Math.sin(seconds / 2 + ray)],
        () => fillPath(pen, "#ffffff0a", "M-12 0H12L48 620H-48Z"),
      );
    }
    oval(pen, "#d9c48f", width / 2, height + 6, width, 62);
    for (let weed = 0; weed < 6; weed++) {
      transformed(
        pen,
        [(width * weed) / 5, height + 4, 0.15 * Math.sin(seconds * 1.5 + weed)],
        () => strokePath(pen, "#2b8a66", 5, "M0 0Q-9 -14 0 -26T0 -50M4 0Q14 -12 10 -28"),
      );
    }
    drawSpecks(pen, backdrop, "#ffffff22", 16, -22, 3.4);
  },
  cave(pen, backdrop) {
    const { width, height } = backdrop;
    fillGradient(pen, backdrop, "#171433", "#221b45", "#1a2142");
    for (let crystal = 0; crystal < 16; crystal++) {
      const [x, y] = [noise(crystal + 3) * width, noise(crystal + 40) * height];
      oval(pen, "#2a235240", x, y, 40 + 30 * noise(crystal), 26);
      transformed(pen, [x, y, noise(crystal + 9) - 0.5], () =>
        fillPath(pen, "#342b66", "M0 -16L5 -8L3 8H-3L-5 -8ZM8 -4L13 -6L12 0L5 9Z"),
      );
    }
    drawSpecks(pen, backdrop, "#ffd16655", 14, -6, 1.3);
  },
  paper(pen, backdrop) {
    const { width, height } = backdrop;
    fillGradient(pen, backdrop, "#fdf7e7", "#f7edd5");
    pen.fillStyle = "#8fb8d833";
    for (let x = 0; x < width; x += 30) pen.fillRect(x, 0, 1, height);
    for (let y = 0; y < height; y += 30) pen.fillRect(0, y, width, 1);
    pen.fillStyle = "#ff7a6655";
    pen.fillRect(29, 0, 2, height);
  },
  attic(pen, backdrop) {
    const { width, height, seconds } = backdrop;
    fillGradient(pen, backdrop, "#1f1a45", "#33275e", "#43306b");
    for (let x = 0; x < width; x += 40) roundedBox(pen, "#ffffff06", x, 0, 20, height, 0);
    transformed(pen, [width / 2, height * 0.68], () => {
      oval(pen, "#4d3a78", 0, 0, 58);
      oval(pen, "#27265c", 0, 0, 51);
      oval(pen, "#6b64a0", 20, -20, 14);
      oval(pen, "#27265c", 13, -24, 13);
      transformed(pen, [-24, 20], () => spikes(pen, "#6b64a0", 4, 6 + Math.sin(seconds * 2), 2));
      strokePath(pen, "#4d3a78", 4, "M-52 0H52M0 -52V52");
    });
    roundedBox(pen, "#5d3d5c", -20, height - 52, width + 40, 80, 0);
    roundedBox(pen, "#7a5170", -20, height - 52, width + 40, 4, 0);
    for (const y of [34, 16]) roundedBox(pen, "#4a2f50", -20, height - y, width + 40, 2, 0);
    drawSpecks(pen, backdrop, "#fff8ea22", 14, 5, 1.6);
  },
};

export function drawBackdrop(pen: Pen, backdrop: Backdrop) {
  (BACKDROPS[backdrop.sky] ?? drawOutdoors)(pen, backdrop);
}
