// A picture for each look that a rules file can name, drawn around the body's centre.

import { type Body, glow, oval, type Pen, scatter } from "./scene.ts";

type Look = (pen: Pen, body: Body, colour: string, seconds: number) => void;

const INK = "#231d45";

function spikes(pen: Pen, colour: string, points: number, outer: number, inner: number) {
  pen.fillStyle = colour;
  pen.beginPath();
  for (let corner = 0; corner < 2 * points; corner++) {
    const [reach, angle] = [corner % 2 ? inner : outer, (corner * Math.PI) / points];
    pen.lineTo(reach * Math.sin(angle), -reach * Math.cos(angle));
  }
  pen.fill();
}

function eyes(pen: Pen, radius: number) {
  for (const side of [-1, 1]) oval(pen, INK, side * radius * 0.3, 0, radius * 0.12, radius * 0.18);
}

const moth: Look = (pen, body, colour, seconds) => {
  glow(pen, colour, 0, 0, body.halfWidth * 3.2);
  pen.scale(body.halfWidth / 13, body.halfWidth / 13);
  pen.rotate(Math.max(-0.4, Math.min(0.8, body.vy / 800)));
  const beat = Math.sin(seconds * (body.vy < 0 ? 42 : 11));
  for (const [fill, lean, length] of [
    ["#e9c9ff", -1.15, 11],
    ["#fff8ea", -0.5, 14],
  ] as const) {
    pen.save();
    pen.translate(-2, -4);
    pen.rotate(lean + 0.4 * beat);
    oval(pen, fill, 0, -length, length * 0.62, length);
    oval(pen, "#ff9d85", 0, -length * 1.3, length * 0.26);
    pen.restore();
  }
  oval(pen, "#e0a040", -7, 3, 10, 7, -0.25);
  oval(pen, colour, -3, 2, 9, 8.5);
  oval(pen, "#fff1c9", 5, 0, 9.5);
  pen.strokeStyle = "#fff1c9";
  pen.lineWidth = 1.4;
  for (const tip of [10, 17]) {
    pen.beginPath();
    pen.moveTo(6, -8);
    pen.quadraticCurveTo(tip - 5, -17, tip, -17 + beat);
    pen.stroke();
    oval(pen, colour, tip, -17 + beat, 1.9);
  }
  const open = seconds % 3.2 > 0.12 ? 3.4 : 0.6;
  for (const x of [4.5, 11]) {
    oval(pen, INK, x, -1, 2.2, open);
    oval(pen, "#ffffff", x + 0.6, -2.2, 0.8);
  }
  oval(pen, "#ff9d85", 1.5, 4, 2.4, 1.5);
};

const orb: Look = (pen, { halfWidth: radius, id }, colour, seconds) => {
  glow(pen, colour, 0, 0, radius * (2.8 + 0.4 * Math.sin(seconds * 6 + id)));
  for (const side of [-1, 1]) {
    const turn = side * (0.7 + 0.3 * Math.sin(seconds * 30));
    oval(pen, "#ffffffaa", side * radius * 0.7, -radius * 0.8, radius * 0.35, radius * 0.6, turn);
  }
  oval(pen, colour, 0, 0, radius * 0.9);
  eyes(pen, radius);
};

const LOOKS: Record<string, Look> = {
  moth,
  orb,
  star(pen, { halfWidth: radius }, colour, seconds) {
    glow(pen, colour, 0, 0, radius * 3);
    pen.rotate(0.3 * Math.sin(seconds * 4));
    spikes(pen, colour, 5, radius * 1.3, radius * 0.68);
    eyes(pen, radius);
  },
  ring(pen, { halfWidth: radius }, colour, seconds) {
    const wobble = Math.sin(seconds * 5);
    oval(pen, `${colour}55`, 0, 0, radius + wobble, radius - wobble);
    pen.strokeStyle = colour;
    pen.lineWidth = 2;
    pen.stroke();
    oval(pen, "#ffffff", -radius * 0.35, -radius * 0.4, radius * 0.26, radius * 0.15, -0.7);
  },
  thorn(pen, { halfWidth: radius }, colour, seconds) {
    pen.save();
    pen.rotate(seconds);
    spikes(pen, colour, 11, radius * 1.3, radius * 0.75);
    pen.restore();
    for (const side of [-1, 1]) {
      oval(pen, INK, side * radius * 0.32, 0, radius * 0.26, radius * 0.12, -side * 0.6);
    }
  },
  ghost(pen, body, colour, seconds) {
    pen.globalAlpha = 0.55;
    moth(pen, { ...body, halfWidth: body.halfWidth * 0.8 }, colour, seconds);
  },
  drop: (pen, { halfWidth: radius }, colour) => oval(pen, colour, 0, 0, radius * 1.2),
  bolt(pen, { halfWidth: radius, vx, vy }, colour) {
    glow(pen, colour, 0, 0, radius * 2.5);
    oval(pen, colour, 0, 0, radius * 1.6, radius * 0.55, Math.atan2(vy, vx));
  },
};

function slab(pen: Pen, fill: string, x: number, y: number, width: number, height: number) {
  pen.fillStyle = fill;
  pen.beginPath();
  pen.roundRect(x, y, width, height, 7);
  pen.fill();
}

/** One side of a gate: a bundle that starts at `edge` and runs `length` downward. */
function bundle(pen: Pen, body: Body, colour: string, length: number, isReeds: boolean) {
  const [left, edge, stalk] = [-body.halfWidth, body.halfHeight, body.halfWidth / 2];
  if (!isReeds) return slab(pen, colour, left, edge, 2 * body.halfWidth, length);
  for (let index = 0; index < 4; index++) {
    const [x, top] = [left + index * stalk, edge + (index % 3 ? 0 : 5)];
    slab(pen, colour, x, top + 20, stalk, length);
    pen.fillStyle = "#10233f55";
    pen.fillRect(x + stalk * 0.62, top + 26, stalk * 0.38, length);
    for (let y = top + 70 + 50 * scatter(body.id * 4 + index); y < length; y += 74) {
      pen.fillRect(x, y, stalk, 3);
    }
    slab(pen, index % 2 ? "#b9683f" : "#d4854e", x, top, stalk, 40);
    slab(pen, "#ffe0b055", x + stalk * 0.2, top + 5, stalk * 0.2, 24);
  }
}

export function drawBody(
  pen: Pen,
  body: Body,
  [look, colour]: [string, string],
  seconds: number,
  screenHeight: number,
) {
  const { halfWidth, halfHeight } = body;
  pen.save();
  pen.translate(body.x, body.y);
  if (body.charge > 0) glow(pen, "#ffd166", 0, 0, halfWidth + 10 * Math.min(body.charge, 5));
  if (body.shape === "gap") {
    // The mark in the middle is what "dead centre" means.
    spikes(pen, "#fff8ea77", 4, 7, 2.2);
    bundle(pen, body, colour, screenHeight, look === "reeds");
    pen.scale(1, -1);
    bundle(pen, body, colour, screenHeight, look === "reeds");
  } else if (body.shape === "segment") {
    Object.assign(pen, { strokeStyle: colour, lineWidth: 6, lineCap: "round" });
    pen.beginPath();
    pen.moveTo(-halfWidth, -halfHeight);
    pen.lineTo(halfWidth, halfHeight);
    pen.stroke();
  } else if (body.shape === "box" || look === "block") {
    slab(pen, colour, -halfWidth, -halfHeight, 2 * halfWidth, 2 * halfHeight);
  } else {
    (LOOKS[look] ?? orb)(pen, body, colour, seconds);
  }
  pen.restore();
}
