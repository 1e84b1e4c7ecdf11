// Small round things: prizes, shots and rocks.

import { glow, oval } from "../scene.ts";
import {
  CREAM,
  face,
  fillPath,
  type Look,
  mirrored,
  shade,
  spikes,
  strokePath,
  transformed,
} from "./pen.ts";

const bob = (seconds: number) => 0.18 * Math.sin(seconds * 3);

export const THINGS: Record<string, Look> = {
  orb(pen, pose) {
    const { colour, seconds } = pose;
    glow(pen, colour, 0, 0, 2.8 + 0.4 * Math.sin(seconds * 6));
    mirrored(pen, () => {
      oval(pen, "#ffffffaa", 0.7, -0.8, 0.35, 0.6, 0.7 + 0.3 * Math.sin(seconds * 30));
    });
    oval(pen, colour, 0, 0, 0.9);
    face(pen, pose, "glad", 0, 0.85);
  },
  star(pen, pose) {
    glow(pen, pose.colour, 0, 0, 2.6);
    pen.rotate(0.3 * Math.sin(pose.seconds * 4));
    spikes(pen, shade(pose.colour, -0.25), 5, 1.48, 0.8);
    spikes(pen, pose.colour, 5, 1.3, 0.68);
    face(pen, pose, "glad", 0, 0.75);
  },
  ring(pen, { colour, seconds }) {
    const wobble = 0.06 * Math.sin(seconds * 5);
    oval(pen, `${colour}55`, 0, 0, 1 + wobble, 1 - wobble);
    Object.assign(pen, { strokeStyle: colour, lineWidth: 0.16 });
    pen.stroke();
    oval(pen, "#ffffff", -0.35, -0.4, 0.26, 0.15, -0.7);
  },
  thorn(pen, pose) {
    transformed(pen, [0, 0, pose.seconds], () => spikes(pen, pose.colour, 11, 1.3, 0.8));
    face(pen, pose, "cross", 0, 0.85);
  },
  drop(pen, pose) {
    if (pose.halfWidth < 8) {
      oval(pen, shade(pose.colour, -0.12), 0, 0, 1.35);
      return oval(pen, "#ffffff88", -0.4, -0.45, 0.3);
    }
    glow(pen, pose.colour, 0, 0, 2.2);
    fillPath(
      pen,
      pose.colour,
      "M0 -1.45C.3 -.8 1 -.4 1 .2A1 .9 0 0 1 -1 .2C-1 -.4 -.3 -.8 0 -1.45",
    );
    oval(pen, "#ffffff99", -0.42, -0.3, 0.12, 0.26, 0.6);
    face(pen, pose, "glad", 0.25, 0.85);
  },
  bolt(pen, { colour, vx, vy }) {
    pen.rotate(Math.atan2(vy, vx));
    oval(pen, `${colour}44`, -1.2, 0, 3, 0.9);
    oval(pen, colour, 0, 0, 1.6, 0.75);
    oval(pen, "#ffffff", 0.5, 0, 0.7, 0.35);
  },
  ball(pen, { colour, vx, vy }) {
    for (const back of [3, 2, 1]) {
      oval(pen, `${colour}26`, (-vx * back) / 420, (-vy * back) / 420, 1 - back / 6);
    }
    oval(pen, shade(colour, -0.2), 0, 0, 1.05);
    oval(pen, colour, -0.1, -0.12, 0.86);
    oval(pen, "#ffffff", -0.35, -0.4, 0.26);
  },
  heart(pen, pose) {
    glow(pen, pose.colour, 0, 0, 2.6);
    transformed(pen, [0, 0, 0, 1.1 + 0.1 * Math.sin(pose.seconds * 7)], () => {
      fillPath(pen, pose.colour, "M0 1C-2 -.3 -.7 -1.5 0 -.55C.7 -1.5 2 -.3 0 1");
      face(pen, pose, "glad", -0.05, 0.7);
    });
  },
  gem(pen, { colour, seconds }) {
    pen.translate(0, bob(seconds));
    glow(pen, colour, 0, 0, 2.6);
    fillPath(pen, colour, "M-.65 -.85H.65L1.15 -.2L0 1.2L-1.15 -.2Z");
    fillPath(pen, shade(colour, 0.55), "M-.65 -.85H.65L.4 -.2H-.4Z");
    fillPath(pen, shade(colour, -0.25), "M.4 -.2H1.15L0 1.2Z");
    const glint = Math.max(0, Math.sin(seconds * 2));
    transformed(pen, [-0.6, -0.7], () => spikes(pen, "#ffffff", 4, 0.6 * glint, 0.14 * glint));
  },
  key(pen, { colour, seconds }) {
    glow(pen, colour, 0, 0, 2.8);
    pen.rotate(-0.5 + 2 * bob(seconds));
    strokePath(pen, colour, 0.34, "M-.2 0a.5 .5 0 1 0 0 .01H1.2v.5M.6 0v.45");
  },
  rock(pen, pose) {
    const outline = "M-1 .5L-1.1 -.2L-.55 -.9L.35 -1L1.05 -.35L1 .55L.3 1L-.5 .95Z";
    fillPath(pen, pose.colour, outline);
    fillPath(pen, shade(pose.colour, 0.22), "M-1.1 -.2L-.55 -.9L.35 -1L.6 -.45L-.3 -.3Z");
    face(pen, pose, pose.vy ? "cross" : "asleep", 0.15, 0.8);
  },
  egg(pen, pose) {
    oval(pen, "#12333f55", 0, 1, 1.5, 0.5);
    pen.rotate(0.14 * Math.sin(pose.seconds * 9) * Number(pose.seconds % 4 < 0.7));
    fillPath(
      pen,
      pose.colour,
      "M0 -1.35C.7 -1.35 1.1 -.3 1.1 .25A1.1 1 0 0 1 -1.1 .25C-1.1 -.3 -.7 -1.35 0 -1.35",
    );
    oval(pen, "#9fdcc8", 0.35, -0.7, 0.2);
    oval(pen, "#9fdcc8", -0.4, -0.45, 0.13);
    face(pen, pose, "asleep", 0.2, 0.9);
  },
  cloud(pen, pose) {
    pen.translate(0, bob(pose.seconds) / 2);
    for (const [x, y, size] of [
      [-0.75, 0.2, 0.6],
      [0.75, 0.2, 0.6],
      [-0.25, -0.25, 0.7],
      [0.35, -0.15, 0.6],
      [0, 0.25, 0.62],
    ] as const) {
      oval(pen, pose.colour, x, y, size);
    }
    face(pen, pose, "glad", 0.1, 0.8);
  },
  flower(pen, pose) {
    for (let petal = 0; petal < 7; petal++) {
      transformed(pen, [0, 0, petal * 0.9 + 0.2 * Math.sin(pose.seconds)], () =>
        oval(pen, pose.colour, 0, -0.8, 0.36, 0.5),
      );
    }
    oval(pen, CREAM, 0, 0, 0.66);
    face(pen, pose, "glad", -0.05, 0.7);
  },
  tap(pen, { colour }) {
    oval(pen, shade(colour, 0.45), -1.9, -2.3, 0.55, 1.05);
    strokePath(pen, shade(colour, -0.2), 1.25, "M-1.6 -2.3H-.9Q0 -2.3 0 -1.4");
    strokePath(pen, shade(colour, 0.2), 0.45, "M-1.6 -2.5H-.9Q0 -2.5 .15 -1.7");
    fillPath(pen, shade(colour, -0.1), "M-.8 -1.6H.8L1.15 .1H-1.15Z");
    strokePath(pen, shade(colour, 0.35), 0.4, "M-1.1 .1H1.1");
    strokePath(pen, "#ff7a66", 0.45, "M-.7 -3V-3.5M-1.3 -3.6H-.1");
  },
};
