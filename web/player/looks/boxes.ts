// Pictures that fill a box. They are drawn in the game's own units, around the box's middle.

import { glow, noise, oval } from "../scene.ts";
import {
  CREAM,
  face,
  fillPath,
  type Look,
  mirrored,
  roundedBox,
  shade,
  strokePath,
  tiled,
  transformed,
} from "./pen.ts";

export const block: Look = (pen, { halfWidth: w, halfHeight: h, colour }) => {
  roundedBox(pen, shade(colour, -0.28), -w, -h, 2 * w, 2 * h, 6);
  roundedBox(pen, colour, -w, -h, 2 * w, 2 * h - Math.min(4, h / 3), 6);
};

/** Shows the extent of a box that is much larger than a picture of a fixed size. */
const fillLargeBox: Look = (pen, { halfWidth: w, halfHeight: h, colour }) => {
  if (Math.max(w, h) > 32) roundedBox(pen, `${colour}44`, -w, -h, 2 * w, 2 * h);
};

export const BOXES: Record<string, Look> = {
  block,
  brick(pen, pose) {
    const { halfWidth: w, halfHeight: h, wear } = pose;
    // Each row is a little paler than the one above.
    block(pen, { ...pose, colour: shade(pose.colour, Math.max(0, (pose.y - 150) / 520) % 0.5) });
    roundedBox(pen, "#ffffff40", 3 - w, 2 - h, 2 * w - 6, 3, 2);
    face(pen, pose, wear ? "startled" : "asleep", -2, 1.15 * Math.min(w, h));
  },
  raft(pen, pose) {
    const { halfWidth: w, halfHeight: h, colour } = pose;
    mirrored(pen, () => {
      oval(pen, shade(colour, -0.5), w * 0.6, h + 2, 6);
      oval(pen, CREAM, w * 0.6, h + 2, 2.4);
    });
    roundedBox(pen, shade(colour, -0.25), -w, -h, 2 * w, 2 * h, h);
    roundedBox(pen, colour, -w, -h, 2 * w, 2 * h - 3, h);
    mirrored(pen, () => roundedBox(pen, "#ffffff77", w - 17, 3 - h, 11, 3, 2));
    face(pen, pose, "glad", -3, Math.min(1.6 * h, 0.9 * w));
  },
  stone(pen, pose) {
    const { halfWidth, halfHeight, colour, id } = pose;
    const base = shade(colour, -0.42);
    const [across, down] = [halfWidth + 0.4, halfHeight + 0.4];
    roundedBox(pen, shade(colour, -0.68), -across, -down, 2 * across, 2 * down, 0);
    let tile = 7 * id;
    tiled(pen, pose, (w, h) => {
      const luck = noise(tile++);
      roundedBox(pen, shade(base, 0.1 * luck), 1 - w, 1 - h, 2 * w - 2, 2 * h - 2, 5);
      roundedBox(pen, shade(base, 0.24), 3 - w, 1 - h, 2 * w - 6, 3, 2);
      oval(pen, shade(base, -0.25), w * (luck - 0.5), h * (luck - 0.3), 2.4, 1.4);
    });
  },
  pool(pen, { halfWidth: w, halfHeight: h, colour, seconds }) {
    pen.save();
    pen.scale(1, Math.min(1, (2 * h) / (w + 26)));
    glow(pen, colour, 0, -h, w + 26);
    pen.restore();
    roundedBox(pen, shade(colour, -0.3), -w, 3 - h, 2 * w, 2 * h - 3, 4);
    pen.fillStyle = colour;
    pen.beginPath();
    for (let x = -w; x <= w; x += 3) pen.lineTo(x, 1 - h + 1.8 * Math.sin(x / 5 + seconds * 4));
    pen.lineTo(w, h / 4);
    pen.lineTo(-w, h / 4);
    pen.fill();
    for (let x = 8 - w; x < w; x += 15) {
      const rise = (seconds * 0.6 + noise(x)) % 1;
      oval(pen, shade(colour, 0.5), x, h * (0.6 - 2.4 * rise), 2.6 * Math.sin(rise * Math.PI));
    }
  },
  door(pen, pose) {
    const { halfHeight: h, colour, seconds } = pose;
    fillLargeBox(pen, pose);
    glow(pen, colour, 0, -4, 38 + 3 * Math.sin(seconds * 2));
    pen.transform(0.86, 0, 0, 1, 0, h);
    fillPath(pen, colour, "M-17 0V-26A17 17 0 0 1 17 -26V0Z");
    fillPath(pen, shade(colour, -0.68), "M-13 0V-26A13 13 0 0 1 13 -26V0Z");
    fillPath(pen, colour, "M0 -35Q6 -27 5 -24A5 5 0 0 1 -5 -24Q-6 -27 0 -35");
  },
  plate(pen, pose) {
    const { halfHeight: h, colour } = pose;
    const w = Math.max(14, pose.halfWidth - 1);
    fillLargeBox(pen, pose);
    glow(pen, colour, 0, h - 4, 24);
    roundedBox(pen, colour, 4 - w, h - 8, 2 * w - 8, 8, 3);
    roundedBox(pen, shade(colour, -0.45), -w, h - 3, 2 * w, 3, 1);
  },
  bars(pen, { halfWidth: w, halfHeight: h, colour }) {
    for (const x of [2 - w, -2.5, w - 7]) roundedBox(pen, colour, x, -h, 5, 2 * h, 0);
    roundedBox(pen, shade(colour, -0.35), -w, -3, 2 * w, 6, 2);
  },
  archway(pen, { halfWidth: w, halfHeight: h, colour }) {
    for (const x of [3 - w, w - 6]) roundedBox(pen, `${colour}44`, x, 5 - h, 3, 2 * h - 10, 2);
  },
  spring(pen, pose) {
    const { halfWidth: w, halfHeight: h, colour, seconds } = pose;
    if (h > 32) fillLargeBox(pen, pose);
    for (let x = Math.min(15, w) - w; x < w; x += 30) {
      transformed(pen, [x, 0], () =>
        strokePath(pen, "#7480a8", 2.5, "M-7 -8L7 -3L-7 2L7 7L-7 12H7"),
      );
    }
    roundedBox(pen, shade(colour, -0.12), -w, Math.sin(seconds * 6) - h, 2 * w, 9, 4);
  },
  /** The cup's `charge` is how full it is, with 1 at the marked line. */
  cup(pen, pose) {
    const { halfWidth, halfHeight, colour, charge, seconds } = pose;
    const outline = "M-32 -36L-25 31Q-24 36 -19 36H19Q24 36 25 31L32 -36";
    pen.scale(halfWidth / 32, halfHeight / 36);
    fillPath(pen, "#ffffffcc", outline);
    pen.save();
    pen.clip(new Path2D(outline));
    const level = 36 - 48 * Math.min(charge, 1.45);
    transformed(pen, [0, level, 0.04 * Math.sin(seconds * 5) * Math.sign(charge)], () => {
      roundedBox(pen, colour, -50, 0, 100, 90, 0);
      roundedBox(pen, shade(colour, 0.5), -50, 0, 100, 3, 0);
    });
    pen.restore();
    strokePath(pen, shade(colour, -0.45), 1.6, "M-28 -12h8m4 0h8m4 0h8m4 0h8m4 0h8");
    strokePath(pen, shade(colour, -0.65), 3.2, outline);
    face(pen, pose, charge > 0.95 ? "glad" : charge > 0 ? "startled" : "sad", 9, 27);
  },
};
