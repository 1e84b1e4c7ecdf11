// The pickups that mechanics add. Each is drawn as the thing that its hint names.

import { glow, oval } from "../scene.ts";
import { CREAM, fillPath, INK, type Look, shade, strokePath, transformed } from "./pen.ts";

const sway = (seconds: number) => 0.2 * Math.sin(seconds * 3);

export const PICKUPS: Record<string, Look> = {
  feather(pen, { colour, seconds }) {
    glow(pen, colour, 0, 0, 2.4);
    pen.rotate(0.6 + sway(seconds));
    fillPath(pen, colour, "M0 -1.5C.9 -.9 .8 .5 0 1C-.8 .5 -.9 -.9 0 -1.5");
    strokePath(pen, shade(colour, -0.4), 0.12, "M0 -1V1.6M0 -.2L.45 -.6M0 .3L-.45 -.1");
  },
  funnel(pen, { colour }) {
    fillPath(pen, shade(colour, -0.15), "M-1.1 -.7H1.1L.22 .35V1.15H-.22V.35Z");
    oval(pen, colour, 0, -0.7, 1.1, 0.32);
    oval(pen, shade(colour, -0.45), 0, -0.7, 0.88, 0.2);
  },
  bell(pen, { colour, seconds }) {
    pen.rotate(sway(seconds));
    oval(pen, shade(colour, -0.45), 0, 0.8, 0.24);
    fillPath(pen, colour, "M-.95 .7C-.5 .3 -.8 -.9 0 -.9C.8 -.9 .5 .3 .95 .7Z");
    strokePath(pen, shade(colour, -0.3), 0.16, "M-.92 .68H.92M0 -.9V-1.1");
    oval(pen, "#ffffff99", -0.25, -0.35, 0.1, 0.26, 0.3);
  },
  pearl(pen, { colour }) {
    glow(pen, colour, 0, 0, 2.6);
    oval(pen, colour, 0, 0, 0.95);
    oval(pen, CREAM, -0.1, -0.12, 0.76);
    oval(pen, "#ffffff", -0.32, -0.36, 0.24);
  },
  mirror(pen, { colour }) {
    oval(pen, colour, 0, 0, 0.85, 1.15);
    oval(pen, "#dff3ff", 0, 0, 0.62, 0.92);
    strokePath(pen, "#8fb8e0", 0.13, "M-.3 .05L.15 -.5M-.15 .45L.33 -.15");
  },
  coin(pen, { colour, seconds }) {
    glow(pen, colour, 0, 0, 2.4);
    pen.scale(0.35 + 0.65 * Math.abs(Math.cos(seconds * 3)), 1);
    oval(pen, shade(colour, -0.25), 0, 0, 1.05);
    oval(pen, colour, 0, 0, 0.8);
    strokePath(pen, shade(colour, -0.3), 0.22, "M0 -.35V.35");
  },
  hoop(pen, { colour }) {
    strokePath(pen, shade(colour, -0.3), 0.2, "M-.95 0A.95 .5 0 0 1 .95 0");
    strokePath(pen, colour, 0.24, "M-.95 0A.95 .5 0 0 0 .95 0");
  },
  hive(pen, { colour }) {
    for (const [y, width] of [
      [0.65, 0.9],
      [0.2, 1.1],
      [-0.3, 0.95],
      [-0.75, 0.6],
    ] as const) {
      oval(pen, shade(colour, -0.3), 0, y + 0.08, width, 0.38);
      oval(pen, colour, 0, y, width, 0.34);
    }
    oval(pen, INK, 0, 0.3, 0.26);
  },
  snowflake(pen, { colour, seconds }) {
    glow(pen, colour, 0, 0, 2.4);
    for (let arm = 0; arm < 6; arm++) {
      transformed(pen, [0, 0, seconds + (arm * Math.PI) / 3], () =>
        strokePath(pen, shade(colour, 0.6), 0.16, "M0 0V-1.15M-.28 -.95L0 -.65L.28 -.95"),
      );
    }
  },
  lantern(pen, { colour, seconds }) {
    glow(pen, colour, 0, 0, 2.6);
    pen.rotate(sway(seconds) / 2);
    oval(pen, colour, 0, 0, 0.95, 0.85);
    oval(pen, shade(colour, 0.5), 0, 0, 0.45, 0.85);
    strokePath(pen, INK, 0.24, "M-.35 -.85H.35M-.35 .85H.35");
  },
};
