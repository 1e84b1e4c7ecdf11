// The cutting mat, printed on a canvas: grid, guides, rulers, corner marks and years of use.

import { CanvasTexture, Mesh, MeshStandardMaterial, PlaneGeometry, SRGBColorSpace } from "three";
import type { Land } from "../../generated/types/arena/Land.ts";
import { scatter } from "../models/grain.ts";
import { lamplight } from "./lamplight.ts";
import { matColour, printFelt } from "./lands.ts";

type Pen = CanvasRenderingContext2D;

const PIXELS = 2048;
const NAVY = "#17305c";
const PRINT = "#a9c4e6";
const CREAM = "#f2e2bc";
/** The lamp's light is mixed for a blue mat, and at full strength would turn felt blue too. */
const LAMP_ON_FELT = 0.5;

/** Strips of masking tape: each one's place, its angle, and the part's number on it. */
const TAPES = [
  [8.5, -6.5, -0.2, "No. 7"],
  [-10, 6.5, 0.14, "1 : 12"],
  [15, 12, -0.5, "No. 3"],
  [-9, -16, 0.3, "× 180"],
] as const;
const MUG_RINGS = [
  [10.5, 4.5, 0.6],
  [-14, 15, 2.5],
  [12, -16, 4],
] as const;

/** The grid covers the ground that the hero can reach, `limit` each way; the mat reaches `half`. */
export class CuttingMat extends Mesh {
  readonly #map: CanvasTexture;
  #land: Land | undefined;

  constructor(
    private readonly limit: number,
    private readonly half: number,
  ) {
    const map = new CanvasTexture(document.createElement("canvas"));
    map.colorSpace = SRGBColorSpace;
    map.anisotropy = 8;
    const geometry = new PlaneGeometry(half * 2, half * 2).rotateX(-Math.PI / 2);
    super(geometry, new MeshStandardMaterial({ map, roughness: 0.82 }));
    this.receiveShadow = true;
    this.#map = map;
    this.#print();
  }

  /** Dresses it as a quest's land, or else as itself. */
  dress(land: Land | undefined): void {
    if (land === this.#land) return;
    this.#land = land;
    this.#print();
  }

  #print(): void {
    const canvas = this.#map.image;
    canvas.width = canvas.height = PIXELS;
    // Drawn in memory: it is seldom uploaded, and must outlive a lost GPU context.
    const pen = canvas.getContext("2d", { willReadFrequently: true });
    if (pen) print(pen, this.limit, this.half, this.#land);
    this.#map.needsUpdate = true;
  }
}

function print(pen: Pen, limit: number, half: number, land: Land | undefined): void {
  pen.fillStyle = land ? matColour(land) : NAVY;
  pen.fillRect(0, 0, PIXELS, PIXELS);
  pen.translate(PIXELS / 2, PIXELS / 2);
  pen.scale(PIXELS / 2 / half, PIXELS / 2 / half);
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  grid(pen, limit);
  if (land) printFelt(pen, land, limit);
  else guides(pen, limit);
  for (let side = 0; side < 4; side++) ruler(pen, limit, side);
  for (const x of [-1, 1]) {
    for (const y of [-1, 1]) cornerMark(pen, x * (limit - 4.5), y * (limit - 2.5));
  }
  wear(pen, half);
  if (!land) traces(pen);
  lamplight(pen, half, land ? LAMP_ON_FELT : 1);
}

function ink(pen: Pen, colour: string, strength: number, width = 0): void {
  pen.strokeStyle = pen.fillStyle = colour;
  pen.globalAlpha = strength;
  pen.lineWidth = width;
}

function line(pen: Pen, x: number, y: number, toX: number, toY: number): void {
  pen.beginPath();
  pen.moveTo(x, y);
  pen.lineTo(toX, toY);
  pen.stroke();
}

/** Browsers round or refuse a font a pixel tall, so it is set large and scaled down. */
function write(pen: Pen, text: string, x: number, y: number, size: number): void {
  pen.save();
  pen.translate(x, y);
  pen.scale(size / 100, size / 100);
  pen.font = "100px Anton, Impact, sans-serif";
  pen.letterSpacing = "5px";
  pen.fillText(text, 0, 0);
  pen.restore();
}

function grid(pen: Pen, limit: number): void {
  for (let at = -limit; at <= limit; at++) {
    if (at % 5 === 0) ink(pen, PRINT, 0.3, 0.06);
    else ink(pen, PRINT, 0.15, 0.035);
    line(pen, at, -limit, at, limit);
    line(pen, -limit, at, limit, at);
  }
  ink(pen, CREAM, 0.65, 0.09);
  pen.strokeRect(-limit, -limit, limit * 2, limit * 2);
}

/** The dashed diagonals and the protractor that a real mat has. */
function guides(pen: Pen, limit: number): void {
  ink(pen, PRINT, 0.22, 0.045);
  pen.setLineDash([0.45, 0.3]);
  for (const way of [-1, 1]) line(pen, -limit + 6, way * (6 - limit), limit - 6, way * (limit - 6));
  pen.setLineDash([]);
  for (const radius of [5, 15]) {
    pen.beginPath();
    pen.arc(0, 0, radius, 0, Math.PI * 2);
    pen.stroke();
  }
  for (let degrees = 0; degrees < 360; degrees += 5) {
    const [x, y] = [Math.sin((degrees * Math.PI) / 180), -Math.cos((degrees * Math.PI) / 180)];
    const inner = degrees % 15 === 0 ? 14.3 : 14.65;
    line(pen, x * 15, y * 15, x * inner, y * inner);
    if (degrees % 30 === 15) write(pen, `${degrees}°`, x * 13.6, y * 13.6, 0.55);
  }
}

/** The numbers stay upright on every side, since the camera never turns. */
function ruler(pen: Pen, limit: number, side: number): void {
  const place = (along: number, out: number): [number, number] => {
    const across = (limit + out) * (side % 2 === 0 ? -1 : 1);
    return side < 2 ? [along, across] : [across, along];
  };
  ink(pen, CREAM, 0.65, 0.04);
  for (let at = -limit; at <= limit; at += 0.25) {
    const length = at % 1 === 0 ? 0.5 : at % 0.5 === 0 ? 0.33 : 0.2;
    line(pen, ...place(at, 0), ...place(at, length));
    if (at % 1 === 0) write(pen, String(at + limit), ...place(at, 0.95), 0.48);
  }
}

function cornerMark(pen: Pen, x: number, y: number): void {
  ink(pen, NAVY, 1);
  pen.fillRect(x - 3.5, y - 1.5, 7, 3);
  ink(pen, CREAM, 0.62, 0.06);
  pen.strokeRect(x - 3.5, y - 1.5, 7, 3);
  write(pen, "ODD ARMS", x, y - 0.22, 1.5);
  write(pen, "SELF-HEALING CUTTING MAT", x, y + 0.98, 0.44);
}

/** What the bench's owner left on the mat. None of it is red or blue, as warnings and crystals are. */
function traces(pen: Pen): void {
  const at = (x: number, y: number, turn: number, draw: () => void): void => {
    pen.save();
    pen.translate(x, y);
    pen.rotate(turn);
    draw();
    pen.restore();
  };
  for (const [nth, [x, y, turn, note]] of TAPES.entries()) {
    at(x, y, turn, () => {
      ink(pen, CREAM, 0.34);
      pen.beginPath();
      for (let tooth = 0; tooth < 14; tooth++) {
        const [end, along] = tooth < 7 ? [1, tooth / 6] : [-1, (13 - tooth) / 6];
        pen.lineTo(end * (2.3 + scatter(nth, tooth) * 0.3), along * 1.3 - 0.65);
      }
      pen.fill();
      ink(pen, NAVY, 0.85);
      write(pen, note, 0, 0.04, 0.72);
    });
  }
  for (const [x, y, turn] of MUG_RINGS) {
    at(x, y, turn, () => {
      for (let pass = 0; pass < 5; pass++) {
        ink(pen, "#b98a55", 0.1, 0.08 + pass * 0.07);
        pen.beginPath();
        pen.arc(0, 0, 3.3 + pass * 0.02, pass * 0.35, 5.7 - pass * 0.6);
        pen.stroke();
      }
    });
  }
}

/** Scuffed patches, knife cuts and dust. */
function wear(pen: Pen, half: number): void {
  const anywhere = (nth: number, draw: number): number => (scatter(nth, draw) * 2 - 1) * half;
  for (let nth = 0; nth < 46; nth++) {
    const [x, y, radius] = [anywhere(nth, 0), anywhere(nth, 1), 2 + scatter(nth, 2) * 5];
    const colour = nth % 2 === 0 ? "#7f9cc8" : "#040a1a";
    const scuff = pen.createRadialGradient(x, y, 0, x, y, radius);
    scuff.addColorStop(0, colour);
    scuff.addColorStop(1, `${colour}00`);
    pen.globalAlpha = 0.06;
    pen.fillStyle = scuff;
    pen.fillRect(x - radius, y - radius, radius * 2, radius * 2);
  }
  for (let nth = 0; nth < 260; nth++) {
    const [x, y] = [anywhere(nth, 3), anywhere(nth, 4)];
    ink(pen, nth % 3 === 0 ? "#040a1a" : PRINT, 0.05 + scatter(nth, 5) * 0.13, 0.022);
    line(pen, x, y, x + anywhere(nth, 6) / 7, y + anywhere(nth, 7) / 7);
  }
  ink(pen, PRINT, 0.08);
  for (let nth = 0; nth < 9000; nth++) pen.fillRect(anywhere(nth, 8), anywhere(nth, 9), 0.04, 0.04);
}
