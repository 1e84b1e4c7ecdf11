// Draws what rules ask to have shown: warnings, aiming lines, labels, numbers, darkness and the way
// that gravity pulls. Also the pointer to a new thing.

import {
  CREAM,
  fillPath,
  INK,
  type Pose,
  roundedBox,
  strokePath,
  transformed,
} from "./looks/pen.ts";
import { oval, type Pen } from "./scene.ts";

type Size = [width: number, height: number];

const FONT = 'ui-rounded, "SF Pro Rounded", Nunito, "Trebuchet MS", system-ui, sans-serif';

const within = (value: number, margin: number, span: number) =>
  Math.max(margin, Math.min(span - margin, value));

/** Traces a body's edge, grown by `margin`, as the current path. */
function trace(pen: Pen, pose: Pose, screenHeight: number, margin = 0) {
  const { x, y, shape } = pose;
  const [w, h] = [Math.abs(pose.halfWidth) + margin, Math.abs(pose.halfHeight) + margin];
  pen.beginPath();
  if (shape === "circle") {
    pen.arc(x, y, w, 0, 2 * Math.PI);
  } else if (shape === "gap") {
    const opening = Math.max(0, h - 2 * margin);
    pen.roundRect(x - w, y - opening - screenHeight, 2 * w, screenHeight, 6);
    pen.roundRect(x - w, y + opening, 2 * w, screenHeight, 6);
  } else if (shape === "segment") {
    const [length, radius] = [Math.hypot(pose.halfWidth, pose.halfHeight), 4 + margin];
    transformed(pen, [x, y, Math.atan2(pose.halfHeight, pose.halfWidth)], () =>
      pen.roundRect(-length - radius, -radius, 2 * (length + radius), 2 * radius, radius),
    );
  } else {
    pen.roundRect(x - w, y - h, 2 * w, 2 * h, 4 + margin);
  }
}

/** Words on a small plate, which is kept on the screen. */
export function drawTag(
  pen: Pen,
  text: string,
  [x, y]: [number, number],
  [width, height]: Size,
  [fill, ink, size] = [`${INK}dd`, CREAM, 13],
) {
  pen.save();
  Object.assign(pen, { font: `800 ${size}px ${FONT}`, textAlign: "center" });
  pen.textBaseline = "middle";
  const half = Math.min(pen.measureText(text).width, width - 24) / 2 + 0.45 * size;
  pen.translate(within(x, half + 2, width), within(y, size, height));
  roundedBox(pen, fill, -half, -0.72 * size, 2 * half, 1.44 * size, size);
  pen.fillStyle = ink;
  pen.fillText(text, 0, 1, width - 24);
  pen.restore();
}

/** A blinking outline that fills up. A thing that is off the screen is marked at the edge. */
export function drawWarning(pen: Pen, pose: Pose, [width, height]: Size) {
  const { x, y, colour, warning, seconds, shape } = pose;
  const [w, h] = [Math.abs(pose.halfWidth), Math.abs(pose.halfHeight)];
  const isLit = seconds % 0.4 < 0.24;
  pen.save();
  trace(pen, pose, height);
  Object.assign(pen, { strokeStyle: `${INK}99`, lineWidth: 4.5 });
  pen.stroke();
  Object.assign(pen, { strokeStyle: isLit ? CREAM : colour, lineWidth: 2.5 });
  pen.setLineDash(isLit ? [] : [6, 5]);
  pen.stroke();
  pen.clip();
  const [top, bottom] = shape === "gap" ? [0, height] : [Math.max(0, y - h), y + h + 4];
  const level = top + (Math.min(height, bottom) - top) * warning;
  roundedBox(pen, `${colour}99`, x - w - 4, level, 2 * w + 8, height, 0);
  pen.restore();
  const isAway = x - w > width || x + w < 0 || y - h > height || y + h < 0;
  const size = isAway ? 13 : Math.max(6, Math.min(12, 0.7 * Math.min(w, h)));
  transformed(pen, [within(x, 16, width), within(y, 16, height), 0, size], () => {
    fillPath(pen, isLit ? "#ffd166" : CREAM, "M0 -1.1L1.1 .8H-1.1Z");
    strokePath(pen, INK, 0.24, "M0 -.4V.1M0 .5v.01");
  });
}

/** A dotted line along a body's velocity. */
export function drawAimingLine(pen: Pen, { x, y, vx, vy, colour, seconds, halfWidth }: Pose) {
  if (Math.hypot(vx, vy) < 1) return;
  transformed(pen, [x, y, Math.atan2(vy, vx)], () => {
    for (let along = Math.abs(halfWidth) + 6 + ((seconds * 30) % 14); along < 800; along += 14) {
      oval(pen, `${INK}77`, along, 0, 3.2);
      oval(pen, colour, along, 0, 2.2);
    }
  });
}

/** Where words about a body go: above it, or on it if it is tall. */
function placeOfWords({ x, y, halfHeight, shape }: Pose, rise: number): [number, number] {
  const half = Math.abs(halfHeight);
  return [x, shape !== "gap" && half > 90 ? y - rise : y - half - rise];
}

export function drawLabel(pen: Pen, pose: Pose, label: string, size: Size) {
  drawTag(pen, label, placeOfWords(pose, 14), size);
}

export function drawNumber(pen: Pen, { x, y, halfHeight, shape }: Pose, text: string, size: Size) {
  // A round thing has a face, which the number must not hide.
  drawTag(pen, text, [x, shape === "circle" ? y + halfHeight : y], size, [CREAM, INK, 13]);
}

/** Rings that close on a new thing, and its name. */
export function drawPointer(pen: Pen, pose: Pose, name: string, tint: string, size: Size) {
  const closing = (pose.seconds * 1.2) % 1;
  pen.save();
  for (const [margin, alpha] of [
    [7, 1],
    [7 + 34 * (1 - closing), closing],
  ] as const) {
    trace(pen, pose, size[1], margin);
    Object.assign(pen, { globalAlpha: alpha, strokeStyle: tint, lineWidth: 3 });
    pen.stroke();
  }
  pen.restore();
  const [x, above] = placeOfWords(pose, 40);
  const isBelow = above < 70;
  const y = isBelow ? pose.y + Math.min(90, Math.abs(pose.halfHeight)) + 30 : above;
  transformed(pen, [within(x, 14, size[0]), y, isBelow ? Math.PI : 0], () =>
    fillPath(pen, tint, "M-7 9H7L0 19Z"),
  );
  drawTag(pen, name, [x, y], size, [tint, INK, 16]);
}

export function drawDarkness(pen: Pen, [x, y]: [number, number], sight: number, size: Size) {
  if (sight > 1.3 * Math.hypot(...size)) return;
  const dark = pen.createRadialGradient(x, y, 0, x, y, Math.max(1, sight));
  dark.addColorStop(0.72, "#07081a00");
  dark.addColorStop(1, "#07081a");
  pen.fillStyle = dark;
  pen.fillRect(-20, -20, size[0] + 40, size[1] + 40);
}

/** The angle by which gravity is turned from straight down. Zero where there is no gravity. */
export function tiltOf([x, y]: [number, number]): number {
  return x === 0 && y === 0 ? 0 : Math.atan2(-x, y);
}

/** A large faint arrow, behind the play. */
export function drawGravity(pen: Pen, tilt: number, [width, height]: Size, isOnPaper: boolean) {
  const outline = "M-14 -52H14V6H38L0 54L-38 6H-14Z";
  transformed(pen, [width / 2, height * 0.45, tilt], () => {
    fillPath(pen, isOnPaper ? `${INK}22` : `${CREAM}33`, outline);
    strokePath(pen, isOnPaper ? `${INK}66` : `${CREAM}88`, 2.5, outline);
  });
}
