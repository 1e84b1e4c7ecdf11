// The creatures that a prompt can ask for. Each is a round head with its own ears, wings or marks.

import { oval, type Pen } from "../scene.ts";
import {
  CREAM,
  face,
  fillPath,
  INK,
  type Look,
  type Mood,
  mirrored,
  roundedBox,
  shade,
  strokePath,
  transformed,
} from "./pen.ts";

/** Draws the right half of what goes behind the head, or in front of it. */
type Half = (pen: Pen, colour: string, flap: number) => void;

function head(behind: Half, before?: Half, mood: Mood = "glad"): Look {
  return (pen, pose) => {
    const flap = Math.sin(pose.seconds * 9);
    pen.rotate(pose.vx / 1800 + 0.04 * Math.sin(pose.seconds * 3));
    mirrored(pen, () => behind(pen, pose.colour, flap));
    oval(pen, pose.colour, 0, 0, 1.08, 0.98);
    mirrored(pen, () => before?.(pen, pose.colour, flap));
    face(pen, { ...pose, vx: 0 }, pose.resting ? "asleep" : mood, 0.05);
  };
}

const wing = (pen: Pen, fill: string, flap: number) =>
  transformed(pen, [0.8, 0, 0.45 * flap - 0.4], () => oval(pen, fill, 0.45, 0, 0.6, 0.32));

export const ANIMALS: Record<string, Look> = {
  cat: head(
    (pen, colour) => {
      fillPath(pen, colour, "M.15 -.8L.95 -1.45L1.05 -.2Z");
      fillPath(pen, "#ff9d85", "M.5 -.8L.85 -1.15L.9 -.5Z");
    },
    (pen, colour) => {
      strokePath(pen, shade(colour, -0.3), 0.11, "M0 -.92V-.55M.27 -.88L.24 -.62");
      strokePath(pen, CREAM, 0.05, "M.85 .2L1.45 .08M.85 .36L1.42 .45");
    },
  ),
  dog: head(
    () => {},
    (pen, colour, flap) => {
      oval(pen, shade(colour, -0.45), 0.98, -0.15, 0.3, 0.66, 0.08 * flap - 0.35);
      oval(pen, shade(colour, 0.5), 0, 0.4, 0.42, 0.36);
      oval(pen, INK, 0, 0.17, 0.13, 0.09);
    },
  ),
  rabbit: head((pen, colour, flap) => {
    oval(pen, colour, 0.45, -1.3, 0.28, 0.75, 0.15 + 0.06 * flap);
    oval(pen, "#ffb3c0", 0.45, -1.3, 0.13, 0.52, 0.15 + 0.06 * flap);
  }),
  frog: head(
    (pen, colour) => {
      oval(pen, colour, 0.55, -0.8, 0.42);
      oval(pen, shade(colour, -0.2), 0.85, 0.85, 0.42, 0.2);
    },
    (pen, colour) => {
      oval(pen, shade(colour, -0.2), 0.55, -0.85, 0.18);
      oval(pen, shade(colour, 0.5), 0, 0.62, 0.62, 0.33);
    },
  ),
  bee: head(
    (pen, _, flap) => {
      wing(pen, "#ffffffbb", 2 * flap);
      strokePath(pen, CREAM, 0.09, "M.25 -.8Q.3 -1.3 .6 -1.4");
    },
    (pen) => strokePath(pen, INK, 0.2, "M0 -.66H.62M0 .76H.5"),
  ),
  fish: head((pen, colour, flap) => {
    wing(pen, shade(colour, -0.2), flap);
    fillPath(pen, shade(colour, -0.2), "M0 -1.6L.4 -.8H0ZM0 .8L.6 1.5L0 1.3Z");
  }),
  bird: head(
    (pen, colour, flap) => {
      wing(pen, shade(colour, -0.2), flap);
      strokePath(pen, colour, 0.18, "M0 -.8L.2 -1.25");
    },
    (pen) => {
      oval(pen, CREAM, 0.28, 0.2, 0.52, 0.62);
      fillPath(pen, "#ffa94d", "M0 .12L.26 .3L0 .58Z");
    },
  ),
  robot: head(
    (pen, colour, flap) => {
      strokePath(pen, shade(colour, -0.3), 0.12, "M0 -.9V-1.35");
      oval(pen, flap > 0 ? "#ff7a66" : "#ffd166", 0, -1.42, 0.18);
      roundedBox(pen, shade(colour, -0.3), 0.9, -0.3, 0.4, 0.6, 0.12);
      roundedBox(pen, colour, -0.3, -0.95, 1.35, 1.9, 0.3);
    },
    (pen) => roundedBox(pen, CREAM, -0.3, -0.5, 1.12, 1.15, 0.25),
  ),
  dragon: head(
    (pen, colour, flap) => {
      transformed(pen, [0.8, 0.1, 0.3 * flap], () =>
        fillPath(pen, shade(colour, -0.3), "M0 0L.9 -.9L.85 -.2L.55 -.15L.5 .35Z"),
      );
      fillPath(pen, CREAM, "M.3 -.8Q.6 -1.1 .6 -1.5Q1 -1 .75 -.55Z");
    },
    (pen, colour) => oval(pen, shade(colour, 0.45), 0, 0.5, 0.55, 0.4),
  ),
  zombie: head(
    (pen, colour, flap) => {
      strokePath(pen, shade(colour, 0.15), 0.3, "M.7 .5L.95 1.1");
      oval(pen, "#ffb3c0", 0.25, -0.85 + 0.03 * flap, 0.42, 0.32);
    },
    (pen) => {
      oval(pen, CREAM, 0.35, 0.05, 0.3);
      strokePath(pen, INK, 0.05, "M0 -.55H.4M.12 -.65v.2M.3 -.65v.2");
    },
    "startled",
  ),
  ghost(pen, pose) {
    pen.globalAlpha *= 0.8;
    pen.translate(0, 0.12 * Math.sin(pose.seconds * 4));
    fillPath(pen, pose.colour, "M-1 1V0A1 1.1 0 0 1 1 0V1q-.25 -.4 -.5 0t-.5 0t-.5 0t-.5 0");
    face(pen, pose, "startled", -0.1);
  },
};
