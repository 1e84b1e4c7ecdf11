// The small things that twists bring: powers, traps and the creatures that hunt the player.

import { glow, oval } from "../scene.ts";
import {
  CREAM,
  face,
  fillPath,
  INK,
  type Look,
  mirrored,
  roundedBox,
  shade,
  spikes,
  strokePath,
  transformed,
} from "./pen.ts";

export const DEVICES: Record<string, Look> = {
  shield(pen, { colour }) {
    const outline =
      "M0 -1.15Q.5 -.8 1 -.85C1.05 .3 .6 .9 0 1.25C-.6 .9 -1.05 .3 -1 -.85Q-.5 -.8 0 -1.15";
    glow(pen, colour, 0, 0, 2.2);
    fillPath(pen, colour, outline);
    fillPath(pen, shade(colour, -0.22), "M0 -1.15Q.5 -.8 1 -.85C1.05 .3 .6 .9 0 1.25Z");
    strokePath(pen, shade(colour, 0.6), 0.16, outline);
    spikes(pen, CREAM, 4, 0.55, 0.18);
  },
  bomb(pen, pose) {
    const { colour, seconds } = pose;
    glow(pen, colour, 0, 0, 2);
    strokePath(pen, "#d9b382", 0.14, "M.5 -.8Q.7 -1.4 1.1 -1.2");
    transformed(pen, [0.48, -0.76, 0.55], () =>
      roundedBox(pen, colour, -0.28, -0.2, 0.56, 0.4, 0.1),
    );
    oval(pen, colour, 0, 0.08, 1);
    oval(pen, shade(colour, -0.78), 0, 0.08, 0.88);
    oval(pen, "#ffffff88", -0.35, -0.3, 0.26, 0.14, -0.8);
    transformed(pen, [1.12, -1.2, seconds * 9], () => {
      spikes(pen, "#ff7a66", 6, 0.48, 0.2);
      spikes(pen, "#ffd166", 6, 0.3, 0.12);
    });
  },
  magnet(pen, { colour, seconds }) {
    pen.rotate(0.15 * Math.sin(seconds * 4));
    fillPath(pen, colour, "M-1 -.6V.1A1 1 0 0 0 1 .1V-.6H.4V.1A.4 .4 0 0 1 -.4 .1V-.6Z");
    mirrored(pen, () => {
      roundedBox(pen, CREAM, 0.4, -1, 0.6, 0.45, 0.06);
      if (seconds % 0.6 < 0.4)
        strokePath(pen, "#ffd166", 0.1, "M.5 -1.2L.4 -1.5M.9 -1.2L1.05 -1.5");
    });
  },
  fan(pen, { colour, seconds }) {
    oval(pen, `${INK}66`, 0, 0, 1.1);
    for (const blade of [0, 1, 2]) {
      transformed(pen, [0, 0, seconds * 9 + (blade * 2 * Math.PI) / 3], () =>
        fillPath(pen, colour, "M0 0C-.7 -.5 -.3 -1.05 .15 -.95C.6 -.8 .3 -.3 0 0"),
      );
    }
    strokePath(pen, shade(colour, 0.4), 0.14, "M1.1 0A1.1 1.1 0 1 0 1.1 .01");
    oval(pen, CREAM, 0, 0, 0.2);
  },
  hourglass(pen, { colour, seconds }) {
    const glass =
      "M-.65 -1H.65C.65 -.3 .1 -.2 .1 0S.65 .3 .65 1H-.65C-.65 .3 -.1 .2 -.1 0S-.65 -.3 -.65 -1";
    glow(pen, colour, 0, 0, 2.2);
    pen.rotate(0.15 * Math.sin(seconds * 2));
    fillPath(pen, "#dff3ffcc", glass);
    fillPath(pen, shade(colour, -0.15), "M-.5 -.55H.5L.04 -.05V.5L.6 1H-.6L-.04 .5V-.05Z");
    strokePath(pen, shade(colour, -0.4), 0.26, "M-.8 -1.05H.8M-.8 1.05H.8");
  },
  portal(pen, { colour, seconds }) {
    glow(pen, colour, 0, 0, 2.2);
    oval(pen, colour, 0, 0, 1.08);
    oval(pen, shade(colour, -0.85), 0, 0, 0.9);
    for (const arm of [0, 1, 2]) {
      transformed(pen, [0, 0, -seconds * 3 + (arm * 2 * Math.PI) / 3], () =>
        strokePath(pen, shade(colour, 0.3), 0.13, "M.05 0C.4 -.1 .5 .45 .05 .6Q-.3 .72 -.65 .6"),
      );
    }
  },
  spike(pen, { colour }) {
    for (const [x, size] of [
      [-0.62, 0.66],
      [0.62, 0.66],
      [0, 1],
    ] as const) {
      transformed(pen, [x, 0.9, 0, size], () => {
        fillPath(pen, shade(colour, 0.25), "M-.55 0L0 -2L.55 0Z");
        fillPath(pen, shade(colour, -0.25), "M0 0V-2L.55 0Z");
      });
    }
    roundedBox(pen, shade(colour, -0.5), -1, 0.76, 2, 0.24, 0.06);
  },
  bubble(pen, { colour, seconds }) {
    const wobble = 0.07 * Math.sin(seconds * 4);
    for (const [x, y, size] of [
      [0, 0, 1],
      [0.95, -0.95, 0.3],
      [-1.05, 0.8, 0.2],
    ] as const) {
      transformed(pen, [x, y + wobble, 0, size], () => {
        oval(pen, `${colour}33`, 0, 0, 1 + wobble, 1 - wobble);
        Object.assign(pen, { strokeStyle: shade(colour, -0.1), lineWidth: 0.08 / size });
        pen.stroke();
        strokePath(pen, "#ffffff", 0.14, "M-.68 -.2A.7 .7 0 0 1 -.2 -.68");
        strokePath(pen, "#ffb3c0", 0.1, "M.7 .2A.72 .72 0 0 1 .25 .68");
      });
    }
  },
  steam(pen, { colour, seconds }) {
    oval(pen, `${colour}33`, 0, 0, 1.05);
    for (const x of [-0.58, 0, 0.58]) {
      transformed(pen, [x, 0.14 * Math.sin(seconds * 4 + 4 * x)], () => {
        const wisp = "M0 .85C-.45 .4 .35 .15 0 -.25S.1 -.75 .1 -.9";
        strokePath(pen, `${shade(colour, -0.6)}aa`, 0.4, wisp);
        strokePath(pen, shade(colour, 0.45), 0.22, wisp);
      });
    }
  },
  eye(pen, { colour, seconds, vx, vy }) {
    const lids = "M-1.3 0Q0 -1.45 1.3 0Q0 1.45 -1.3 0";
    const angle = vx || vy ? Math.atan2(vy, vx) : seconds;
    glow(pen, colour, 0, 0, 2.4);
    strokePath(pen, colour, 0.14, "M0 -.7V-1.15M-.6 -.55L-.85 -.95M.6 -.55L.85 -.95");
    if (seconds % 3 < 0.12) pen.scale(1, 0.2);
    fillPath(pen, CREAM, lids);
    strokePath(pen, shade(colour, -0.3), 0.14, lids);
    pen.translate(0.3 * Math.cos(angle), 0.1 * Math.sin(angle));
    oval(pen, shade(colour, -0.15), 0, 0, 0.52);
    oval(pen, INK, 0, 0, 0.18, 0.38);
    oval(pen, "#ffffff", -0.2, -0.2, 0.11);
  },
  arrow(pen, { colour, vx, vy }) {
    const outline = "M1.3 0L.15 -.95V-.36H-1.15L-.85 0L-1.15 .36H.15V.95Z";
    pen.rotate(Math.atan2(vy, vx));
    strokePath(pen, shade(colour, -0.55), 0.22, outline);
    fillPath(pen, colour, outline);
    fillPath(pen, shade(colour, 0.45), "M1.3 0L.15 -.95V-.36H-1.15L-.85 0Z");
  },
  mine(pen, { colour, seconds }) {
    for (let horn = 0; horn < 8; horn++) {
      transformed(pen, [0, 0, (horn * Math.PI) / 4], () => {
        strokePath(pen, shade(colour, -0.35), 0.2, "M0 0V-1.1");
        oval(pen, colour, 0, -1.12, 0.17);
      });
    }
    oval(pen, shade(colour, -0.3), 0, 0, 0.85);
    strokePath(pen, shade(colour, -0.65), 0.1, "M-.83 0H.83");
    oval(pen, INK, 0, 0, 0.36);
    oval(pen, seconds % 0.8 < 0.4 ? "#ff4d3d" : "#ffd166", 0, 0, 0.25);
  },
  anchor(pen, { colour, seconds }) {
    const iron = "M0 -.62a.26 .26 0 1 1 .01 0V1M-.5 -.3H.5M-.9 .3Q-.7 1 0 1T.9 .3";
    pen.rotate(0.12 * Math.sin(seconds * 2));
    strokePath(pen, shade(colour, -0.55), 0.38, iron);
    strokePath(pen, colour, 0.22, iron);
    mirrored(pen, () => fillPath(pen, colour, "M1 -.08L1.2 .55L.55 .4Z"));
  },
  wasp(pen, { colour, seconds, vx }) {
    if (vx > 0) pen.scale(-1, 1);
    for (const lean of [0.2, 0.8]) {
      transformed(pen, [-0.1, -0.2, lean + 0.3 * Math.sin(seconds * 40)], () =>
        oval(pen, "#dff3ffcc", 0, -0.65, 0.28, 0.65),
      );
    }
    transformed(pen, [0.55, 0.3, 0.45], () => {
      fillPath(pen, CREAM, "M.5 -.16L1.15 0L.5 .16Z");
      oval(pen, colour, 0, 0, 0.72, 0.5);
      strokePath(pen, INK, 0.17, "M-.25 -.4V.4M.08 -.42V.42M.4 -.3V.3");
    });
    oval(pen, shade(colour, -0.5), -0.15, 0.05, 0.36);
    strokePath(pen, shade(colour, -0.2), 0.08, "M-.8 -.4Q-.9 -.9 -1.25 -.85");
    oval(pen, colour, -0.72, 0, 0.48);
    oval(pen, INK, -0.85, 0.02, 0.13, 0.19);
    strokePath(pen, INK, 0.1, "M-1.08 -.12L-.6 -.3");
  },
  bat(pen, pose) {
    const { colour, seconds } = pose;
    mirrored(pen, () => {
      transformed(pen, [0.4, 0, 0.45 * Math.sin(seconds * 13)], () =>
        fillPath(
          pen,
          shade(colour, -0.2),
          "M0 -.2L.6 -.8Q1.2 -.6 1.4 .25Q1.1 0 .92 .4Q.65 .1 .45 .5Q.25 .25 0 .45Z",
        ),
      );
      fillPath(pen, colour, "M.1 -.5L.52 -1.15L.62 -.25Z");
    });
    oval(pen, colour, 0, 0, 0.68, 0.72);
    face(pen, pose, "cross", -0.05, 0.75);
    mirrored(pen, () => fillPath(pen, "#ffffff", "M.06 .22H.24L.15 .5Z"));
  },
};
