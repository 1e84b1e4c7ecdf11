// The lamp's pool of light on the mat, and the shadows of the pot of tools beside it.
// Both are printed on the mat. They cost nothing to draw, and never darken a toy or a warning.

import { TOOL_POT_AT, TOOLS, type Tool } from "./tool-pot.ts";

type Pen = CanvasRenderingContext2D;

/** The light is drawn this small and enlarged, which softens its shadows. */
const PIXELS = 384;
/** The middle of the pool, and its radii along the light and across it. */
const POOL = { x: -4, y: -1.5, along: 23, across: 15.5 };
/** The key light throws shadows east and a little north, at this angle. */
const THROW = Math.atan2(-16, 32);

/** Prints over a mat that reaches `half` each way from the pen's origin. */
export function lamplight(mat: Pen, half: number, strength: number): void {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = PIXELS;
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) return;
  pen.translate(PIXELS / 2, PIXELS / 2);
  pen.scale(PIXELS / 2 / half, PIXELS / 2 / half);
  pool(pen, half);
  pen.globalCompositeOperation = "destination-out";
  shadows(pen);
  pen.globalCompositeOperation = "destination-over";
  pen.fillStyle = "#02081c4a";
  pen.fillRect(-half, -half, half * 2, half * 2);
  mat.globalAlpha = strength;
  mat.imageSmoothingQuality = "high";
  mat.drawImage(canvas, -half, -half, half * 2, half * 2);
}

function pool(pen: Pen, half: number): void {
  pen.save();
  pen.translate(POOL.x, POOL.y);
  pen.rotate(THROW);
  pen.scale(POOL.along, POOL.across);
  const light = pen.createRadialGradient(-0.7, 0, 0, 0, 0, 1.7);
  light.addColorStop(0, "#ffc98a52");
  light.addColorStop(0.25, "#b5b9d040");
  light.addColorStop(0.42, "#6fa0ee40");
  // The rim of the shade, and then the light that the room gives back.
  light.addColorStop(0.56, "#6a9cec3c");
  light.addColorStop(0.61, "#4f7fd01c");
  light.addColorStop(1, "#4f7fd012");
  pen.fillStyle = light;
  pen.fillRect(-half, -half, half * 2, half * 2);
  pen.restore();
}

/** Each tool's shadow is drawn from its foot along +x. */
function shadows(pen: Pen): void {
  const shapes: Record<Tool, (pen: Pen) => void> = { brush, pencil, scissors };
  pen.fillStyle = pen.strokeStyle = "#000";
  for (const [tool, south] of TOOLS) {
    pen.save();
    pen.translate(...TOOL_POT_AT);
    pen.rotate(THROW + south * 0.8);
    pen.scale(1.15, 1);
    shapes[tool](pen);
    pen.restore();
  }
}

/** A shape that is the same on both sides of its length, from one side's path in SVG's notation. */
function symmetric(pen: Pen, side: string): void {
  const shape = new Path2D(side);
  shape.addPath(new Path2D(side), new DOMMatrix().scale(1, -1));
  pen.fill(shape, "evenodd");
}

function brush(pen: Pen): void {
  symmetric(pen, "M0 0V.3Q14 .75 19 .4V.6H22Q24.5 1.7 28.5 0Z");
}

function pencil(pen: Pen): void {
  symmetric(pen, "M0 0V.7H20L24 0Z");
}

function scissors(pen: Pen): void {
  for (const side of [-1, 1]) {
    pen.save();
    pen.translate(15, 0);
    pen.scale(1, side);
    pen.rotate(0.17);
    pen.fill(new Path2D("M-15 0Q-5 -1.1 0 -.55L5.5 -.1V.6L0 .55Z"));
    pen.lineWidth = 0.7;
    pen.beginPath();
    pen.ellipse(7.9, 0.75, 2.5, 1.5, 0.12, 0, Math.PI * 2);
    pen.stroke();
    pen.restore();
  }
}
