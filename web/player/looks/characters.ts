// The characters of the shooter, the lane defence and the platformer.

import { glow, oval } from "../scene.ts";
import {
  CREAM,
  face,
  fillPath,
  INK,
  type Look,
  mirrored,
  shade,
  spikes,
  strokePath,
  transformed,
} from "./pen.ts";

/** A little walker, who leans into its run and stretches in a jump. */
function sprite(outline: string, isAlight: boolean): Look {
  return (pen, pose) => {
    const { colour, seconds, vx, vy, resting } = pose;
    pen.transform(1.15, 0, 0, 1.15, 0, -0.16);
    glow(pen, colour, 0, 0, resting ? 2 : 3.4);
    mirrored(pen, (side) => {
      const stride = vx ? 0.25 * Math.sin(seconds * 20 + side * 1.6) : 0;
      oval(pen, shade(colour, -0.25), 0.38, 0.9 + Math.min(0, stride), 0.28, 0.16);
    });
    const stretch = 1 + Math.min(0.2, Math.abs(vy) / 2500) + 0.03 * Math.sin(seconds * 4);
    const sway = isAlight ? 0.1 * Math.sin(seconds * 11) : 0;
    pen.translate(0, 0.85);
    pen.transform(1 / stretch, 0, vx / 1100 + sway, stretch, 0, 0);
    pen.translate(0, -0.85);
    fillPath(pen, colour, outline);
    transformed(pen, [0, 0.22, 0, 0.68], () => {
      fillPath(pen, isAlight ? "#ffd166" : shade(colour, 0.45), outline);
    });
    face(pen, pose, resting ? "asleep" : "glad", 0.1, 0.9);
  };
}

export const CHARACTERS: Record<string, Look> = {
  flame: sprite(
    "M.1 -1.7C.2 -1.1 .5 -1 .6 -1.2C1 -.6 1 -.2 .95 .15A.95 .72 0 0 1 -.95 .15C-1 -.4 -.7 -.6 -.62 -1C-.3 -.8 -.3 -1.3 .1 -1.7",
    true,
  ),
  dew: sprite(
    "M0 -1.6C.25 -.9 .95 -.5 .95 .12A.95 .75 0 0 1 -.95 .12C-.95 -.5 -.25 -.9 0 -1.6",
    false,
  ),
  ship(pen, pose) {
    const { colour, seconds, vx } = pose;
    pen.rotate(vx / 1500);
    glow(pen, "#ff7a66", 0, 1.4, 2);
    oval(pen, "#ff7a66", 0, 1.25, 0.4, 0.75 + 0.15 * Math.sin(seconds * 40));
    oval(pen, CREAM, 0, 1.1, 0.22, 0.45);
    mirrored(pen, () => fillPath(pen, "#ff7a66", "M.6 -.1Q1.55 .4 1.4 1.3L.5 .8Z"));
    fillPath(pen, colour, "M0 -1.6C.9 -1 1.1 .2 .65 1H-.65C-1.1 .2 -.9 -1 0 -1.6");
    fillPath(pen, "#ff7a66", "M0 -1.6Q.4 -1.33 .56 -.95H-.56Q-.4 -1.33 0 -1.6");
    oval(pen, shade(colour, -0.35), 0, 0, 0.7);
    oval(pen, "#d8f3ff", 0, 0, 0.59);
    face(pen, pose, "glad", -0.05, 0.66);
  },
  jelly(pen, pose) {
    const { colour, seconds } = pose;
    glow(pen, colour, 0, 0, 2);
    for (const x of [-0.6, -0.2, 0.2, 0.6]) {
      transformed(pen, [x, 0.3, 0.3 * Math.sin(seconds * 5 + x * 4)], () =>
        strokePath(pen, shade(colour, -0.15), 0.2, "M0 0Q.2 .3 0 .55T0 1"),
      );
    }
    pen.scale(1 + 0.07 * Math.sin(seconds * 5), 1 - 0.07 * Math.sin(seconds * 5));
    fillPath(pen, colour, "M-1.05 .4A1.05 1.35 0 0 1 1.05 .4q-.26 .3 -.52 0t-.53 0t-.53 0t-.52 0");
    oval(pen, "#ffffff77", -0.42, -0.58, 0.26, 0.13, -0.7);
    face(pen, pose, pose.wear > 0.4 ? "startled" : "cross", -0.15, 0.85);
  },
  saucer(pen, pose) {
    const { colour, seconds } = pose;
    glow(pen, colour, 0, 0.3, 1.9);
    pen.rotate(0.1 * Math.sin(seconds * 3));
    oval(pen, "#d8f3ff55", 0, -0.25, 0.68, 0.72);
    oval(pen, "#d0a6ff", 0, -0.15, 0.48);
    fillPath(pen, "#ffd166", "M-.25 -.56L-.3 -.88L-.12 -.72L0 -.92L.12 -.72L.3 -.88L.25 -.56Z");
    face(pen, pose, "cross", -0.25, 0.5);
    oval(pen, shade(colour, -0.4), 0, 0.45, 0.8, 0.35);
    oval(pen, colour, 0, 0.3, 1.2, 0.3);
    for (const x of [-2, -1, 0, 1, 2]) {
      oval(pen, Math.sin(seconds * 7 + x) > 0 ? CREAM : "#ff7a66", x * 0.42, 0.33, 0.08);
    }
  },
  squid(pen, pose) {
    const { colour, seconds } = pose;
    oval(pen, "#12333f44", 0, 1.05, 1, 0.28);
    for (const x of [-0.6, -0.2, 0.2, 0.6]) {
      transformed(pen, [x, 0.45, -x + 0.25 * Math.sin(seconds * 4 + x * 5)], () =>
        strokePath(pen, shade(colour, -0.15), 0.3, "M0 0Q.12 .3 0 .55"),
      );
    }
    pen.scale(1, 1 + 0.05 * Math.sin(seconds * 7));
    mirrored(pen, () => fillPath(pen, shade(colour, -0.15), "M0 -1.3L.95 -.45L.4 -.3Z"));
    fillPath(
      pen,
      colour,
      "M0 -1.3C.6 -.8 .85 -.2 .85 .2Q.85 .7 0 .7T-.85 .2C-.85 -.2 -.6 -.8 0 -1.3",
    );
    face(pen, pose, pose.wear > 0.5 ? "sad" : "glad", 0.12, 0.85);
  },
  clam(pen, pose) {
    const { colour, seconds } = pose;
    oval(pen, "#12333f44", 0, 0.9, 1.15, 0.28);
    transformed(pen, [0, 0.1 + 0.08 * Math.sin(seconds * 2)], () => {
      fillPath(
        pen,
        shade(colour, -0.12),
        "M0 .4L-1.15 -.2Q-1.1 -.8 -.6 -.85Q-.4 -1.25 0 -1.1Q.4 -1.25 .6 -.85Q1.1 -.8 1.15 -.2Z",
      );
      strokePath(pen, shade(colour, -0.3), 0.06, "M-.6 -.8L0 .3L.6 -.8M0 .3V-1.05");
    });
    oval(pen, "#ffb3c0", 0, 0.3, 1, 0.3);
    oval(pen, "#d0a6ff", 0, 0, 0.52);
    face(pen, pose, "asleep", -0.08, 0.6);
    fillPath(pen, colour, "M-1.15 .25Q0 .6 1.15 .25Q1 .95 0 .95T-1.15 .25");
  },
  coral(pen, pose) {
    const { colour, wear } = pose;
    oval(pen, "#12333f44", 0, 0.95, 1.1, 0.28);
    mirrored(pen, () => {
      strokePath(pen, shade(colour, -0.2), 0.2, "M.4 .5Q1 .4 1.1 -.1M.9 .3L1.25 .4");
      if (wear < 0.6)
        strokePath(pen, colour, 0.22, "M.25 0L.45 -.5L.3 -.95M.45 -.5L.85 -.7M.7 -.62L.72 -.95");
      if (wear < 0.3) oval(pen, CREAM, 0.3, -1, 0.15);
    });
    oval(pen, colour, 0, 0.35, 0.78, 0.62);
    face(pen, pose, wear > 0.3 ? "sad" : "glad", 0.25, 0.75);
  },
  puffer(pen, pose) {
    const puff = 1 + 0.08 * Math.sin(pose.seconds * 4);
    pen.scale(puff, puff);
    spikes(pen, shade(pose.colour, -0.25), 14, 1.2, 0.8);
    oval(pen, pose.colour, 0, 0, 0.9);
    oval(pen, CREAM, 0, 0.42, 0.66, 0.44);
    face(pen, pose, "startled", -0.1);
  },
  crab(pen, pose) {
    const { colour, seconds } = pose;
    const dark = shade(colour, -0.25);
    oval(pen, "#12333f44", 0, 0.75, 1.2, 0.35);
    pen.rotate(0.07 * Math.sin(seconds * 9));
    mirrored(pen, (side) => {
      transformed(pen, [0.6, -0.1, 0.22 * Math.sin(seconds * 9 + side * 1.6)], () =>
        strokePath(pen, dark, 0.15, "M0 -.2L.55 -.6L.75 -.35M0 0L.65 -.15L.8 .15"),
      );
      transformed(pen, [0.85, 0.65, 0.3 * Math.sin(seconds * 6 + side)], () =>
        fillPath(pen, shade(colour, 0.12), "M.12 .48A.44 .46 0 1 0 -.3 .4L0 .02Z"),
      );
    });
    oval(pen, dark, 0, 0.05, 0.98, 0.72);
    oval(pen, colour, 0, -0.05, 0.95, 0.66);
    mirrored(pen, () => {
      oval(pen, CREAM, 0.33, -0.55, 0.27);
      oval(pen, INK, 0.3, -0.48, 0.13);
      strokePath(pen, INK, 0.1, "M.1 -.7L.56 -.86");
    });
    strokePath(pen, INK, 0.09, "M-.25 .2Q0 .02 .25 .2");
  },
};
