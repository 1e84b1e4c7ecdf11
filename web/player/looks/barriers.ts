// Pictures for boxes of any proportions: things that stand in the way, or fill an area.

import { noise, oval, type Pen } from "../scene.ts";
import {
  CREAM,
  INK,
  type Look,
  lengthwise,
  roundedBox,
  shade,
  spikes,
  strokePath,
  tiled,
  transformed,
} from "./pen.ts";

function wave(pen: Pen, from: number, to: number, heightAt: (x: number) => number) {
  pen.beginPath();
  for (let x = from; x < to; x += 6) pen.lineTo(x, heightAt(x));
  pen.lineTo(to, heightAt(to));
  pen.stroke();
}

export const BARRIERS: Record<string, Look> = {
  veil(pen, pose) {
    const { colour, seconds } = pose;
    lengthwise(pen, pose, (long, short) => {
      roundedBox(pen, `${colour}66`, -long, -short, 2 * long, 2 * short, Math.min(short, 8));
      const folds = Math.min(8, Math.max(3, Math.round(short / 5)));
      for (let fold = 0; fold < folds; fold++) {
        const across = short * ((2 * fold + 1) / folds - 1);
        Object.assign(pen, { strokeStyle: shade(colour, fold % 2 ? 0.6 : -0.15), lineWidth: 2 });
        wave(pen, -long, long, (x) => across + (short / folds) * Math.sin(x / 16 + seconds * 3));
      }
      for (let x = 12 - long; x < long; x += 46) {
        const glint = Math.max(0, Math.sin(seconds * 3 + x));
        transformed(pen, [x, short * (1.4 * noise(Math.round(x + long)) - 0.7)], () =>
          spikes(pen, CREAM, 4, 6 * glint, 1.4 * glint),
        );
      }
    });
  },
  crate(pen, pose) {
    const { colour } = pose;
    tiled(pen, pose, (w, h) => {
      pen.scale(w, h);
      roundedBox(pen, shade(colour, -0.55), -1, -1, 2, 2, 0.14);
      roundedBox(pen, shade(colour, -0.28), -0.8, -0.8, 1.6, 1.6, 0);
      strokePath(pen, shade(colour, -0.5), 0.05, "M-.8 -.27H.8M-.8 .27H.8");
      strokePath(pen, colour, 0.26, "M-.77 -.77H.77V.77H-.77ZL.77 .77M.77 -.77L-.77 .77");
      for (const x of [-0.77, 0.77]) for (const y of [-0.77, 0.77]) oval(pen, INK, x, y, 0.06);
    });
  },
  web(pen, pose) {
    const spokes = "M-1 -1L1 1M1 -1L-1 1M0 -1V1M-1 0H1";
    const round =
      "M0 -1Q.3 -.7 .75 -.75Q.7 -.3 1 0Q.7 .3 .75 .75Q.3 .7 0 1Q-.3 .7 -.75 .75Q-.7 .3 -1 0Q-.7 -.3 -.75 -.75Q-.3 -.7 0 -1";
    tiled(pen, pose, (w, h) => {
      pen.scale(w, h);
      roundedBox(pen, `${INK}66`, -1, -1, 2, 2, 0);
      const thread = 1.4 / Math.min(w, h);
      strokePath(pen, pose.colour, thread, spokes);
      for (const size of w < 14 ? [0.8] : [0.9, 0.6, 0.3]) {
        transformed(pen, [0, 0, 0, size], () => strokePath(pen, pose.colour, thread / size, round));
      }
    });
  },
  ice(pen, pose) {
    const { halfWidth: w, halfHeight: h, colour } = pose;
    roundedBox(pen, `${shade(colour, 0.45)}dd`, -w, -h, 2 * w, 2 * h, 3);
    Object.assign(pen, { strokeStyle: shade(colour, -0.2), lineWidth: 1.5 });
    pen.stroke();
    pen.clip();
    tiled(pen, pose, (across, down) => {
      pen.scale(across, down);
      strokePath(pen, "#ffffffdd", 0.22, "M-.6 .2L.1 -.5");
      strokePath(pen, "#ffffffaa", 0.1, "M-.2 .45L.5 -.25");
      strokePath(pen, `${shade(colour, -0.2)}88`, 0.05, "M1 .3L.6 .55L.65 .8L.4 1");
    });
    roundedBox(pen, "#ffffff", -w, -h, 2 * w, Math.min(3, h), 0);
  },
  laser(pen, pose) {
    const { colour, seconds } = pose;
    lengthwise(pen, pose, (long, short) => {
      const core = short * (0.3 + 0.08 * Math.sin(seconds * 14));
      for (const [fill, half] of [
        [`${colour}33`, short + 5],
        [`${colour}cc`, short],
        ["#ffffff", core],
      ] as const) {
        roundedBox(pen, fill, -long, -half, 2 * long, 2 * half, Math.min(half, 6));
      }
      for (const x of [-long, long - 7]) {
        roundedBox(pen, "#4d5680", x, -short - 3, 7, 2 * short + 6, 2);
      }
    });
  },
  wind(pen, pose) {
    const { colour, seconds, halfWidth, halfHeight, blows: [right, down] = [0, 0] } = pose;
    lengthwise(pen, pose, (long, short) => {
      if (halfHeight > halfWidth ? down > 0 : right < 0) pen.scale(-1, 1);
      roundedBox(pen, `${colour}30`, -long, -short, 2 * long, 2 * short, Math.min(short, 10));
      pen.clip();
      const gusts = Math.min(40, Math.max(3, Math.round((long * short) / 330)));
      for (let gust = 0; gust < gusts; gust++) {
        const span = 2 * long + 40;
        const x = ((span * gust) / gusts + seconds * 120) % span;
        const y = Math.max(0, short - 6) * (2 * ((gust * 0.618) % 1) - 1);
        transformed(pen, [x - long - 20, y], () => {
          const streak = "M-20 0Q-12 -4 -4 0T14 0M8 -5L14 0L8 5";
          strokePath(pen, `${INK}44`, 4, streak);
          strokePath(pen, shade(colour, 0.4), 2.2, streak);
        });
      }
    });
  },
};
