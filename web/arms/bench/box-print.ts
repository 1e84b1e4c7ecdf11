// What is printed on each face of a toy's box. Sizes are in the print's pixels.

import { Color } from "three";
import { scatter } from "../models/grain.ts";

export const FRONT = { width: 1160, height: 1560 };
export const WINDOW = { left: 80, right: 1080, top: 235, bottom: 1215 };
export const TAB = { width: 520, height: 150 };

export interface BoxText {
  name: string;
  /** The line under the name. */
  role: string;
  /** The toy's own number, from which its bar code is drawn too. */
  serial: number;
  serialLabel: string;
  sticker: string;
  tagline: string;
  warning: string;
}

/** These inks, and those of the schemes, are deeper than they look: the lamp pales them. */
const [CREAM, NAVY, GOLD] = ["#fff2d6", "#101c38", "#ffa800"];
const pageStyle = getComputedStyle(document.documentElement);
const FONTS = {
  display: pageStyle.getPropertyValue("--display"),
  body: pageStyle.getPropertyValue("--body"),
};

/** The card's colour, and the two of the sunburst behind the toy. */
const SCHEMES = [
  { card: "#cf2408", rays: ["#f29400", "#ffbe24"] },
  { card: "#0f40c4", rays: ["#f25a14", "#ff8a3a"] },
  { card: "#c8125e", rays: ["#00a38a", "#28c9ac"] },
  { card: "#4a1cb4", rays: ["#f0448e", "#ff78b2"] },
  { card: "#cf2408", rays: ["#0c82dc", "#3aa8f2"] },
  { card: "#00705f", rays: ["#f29400", "#ffbe24"] },
  { card: "#00705f", rays: ["#6a44e0", "#8f6cf5"] },
] as const;

type Pen = CanvasRenderingContext2D;

export function loadFonts(text: BoxText): Promise<unknown> {
  const letters = Object.values(text).join();
  const fonts = [`9px ${FONTS.display}`, `700 9px ${FONTS.body}`];
  // A font that fails leaves the print in the system's.
  return Promise.allSettled(fonts.map((font) => document.fonts.load(font, letters)));
}

export class BoxPrint {
  readonly #scheme: (typeof SCHEMES)[number];

  /** The box is one of the three whose lining is least like the toy's main colours. */
  constructor(
    private readonly text: BoxText,
    colours: string[],
  ) {
    const hueOf = (colour: string): number => new Color(colour).getHSL({ h: 0, s: 0, l: 0 }).h;
    const apart = (a: string, b: string): number =>
      0.5 - Math.abs(Math.abs(hueOf(a) - hueOf(b)) - 0.5);
    const contrast = ({ rays }: (typeof SCHEMES)[number]): number =>
      Math.min(...colours.slice(0, 2).map((colour) => apart(colour, rays[0])));
    const ranked = SCHEMES.toSorted((a, b) => contrast(b) - contrast(a));
    this.#scheme = ranked[text.serial % 3] ?? SCHEMES[0];
  }

  front(): HTMLCanvasElement {
    const { name, role, serialLabel, sticker, warning } = this.text;
    const { left, right, top, bottom } = WINDOW;
    const middle = FRONT.width / 2;
    return this.#card(FRONT.width, FRONT.height, (pen) => {
      logo(pen, left, 112, 164);
      panel(pen, NAVY, right - 290, 66, 290, 92, 46);
      write(pen, serialLabel, right - 145, 112, { size: 58, colour: GOLD, width: 240 });

      panel(pen, CREAM, left - 18, top - 18, right - left + 36, bottom - top + 36, 110);
      pen.globalCompositeOperation = "destination-out";
      panel(pen, "#000", left, top, right - left, bottom - top, 94);
      pen.globalCompositeOperation = "source-over";

      pen.save();
      pen.translate(middle, 1340);
      pen.rotate(-0.022);
      panel(pen, NAVY, -522, -112, 1060, 250, 44);
      panel(pen, CREAM, -534, -128, 1060, 250, 44);
      write(pen, name.toUpperCase(), -4, -36, { size: 138, colour: NAVY, width: 980 });
      write(pen, role, -4, 76, { size: 56, colour: this.#scheme.card, width: 980, font: "body" });
      pen.restore();
      write(pen, warning, middle, 1520, { size: 38, colour: CREAM, width: 1000, font: "body" });
      rosette(pen, sticker, right - 48, top + 62);
    });
  }

  side(): HTMLCanvasElement {
    return this.#card(600, FRONT.height, (pen) => {
      pen.save();
      pen.translate(300, 90);
      pen.rotate(Math.PI / 2);
      logo(pen, 0, -60, 250);
      write(pen, this.text.tagline, 450, 170, {
        size: 86,
        colour: CREAM,
        width: 1000,
        font: "body",
      });
      pen.restore();
      barCode(pen, this.text.serial, 110, 1260);
    });
  }

  back(): HTMLCanvasElement {
    const { name, role, tagline, serial } = this.text;
    const middle = FRONT.width / 2;
    return this.#card(FRONT.width, FRONT.height, (pen) => {
      logo(pen, 130, 300, 250);
      write(pen, tagline, middle, 520, { size: 90, colour: CREAM, width: 980, font: "body" });
      panel(pen, CREAM, 70, 700, 1020, 360, 44);
      write(pen, name.toUpperCase(), middle, 830, { size: 130, colour: NAVY, width: 940 });
      write(pen, role, middle, 970, { size: 56, colour: NAVY, width: 940, font: "body" });
      barCode(pen, serial, 700, 1260);
    });
  }

  plain(): HTMLCanvasElement {
    return this.#card(8, 8, () => {});
  }

  tab(): HTMLCanvasElement {
    return picture(TAB.width, TAB.height, (pen) => {
      panel(pen, this.#scheme.card, 0, 0, TAB.width, TAB.height * 2, 60);
      pen.globalCompositeOperation = "destination-out";
      panel(pen, "#000", 150, 64, 220, 44, 22);
      panel(pen, "#000", 230, 34, 60, 60, 30);
    });
  }

  wall(): HTMLCanvasElement {
    return picture(8, 8, (pen) => panel(pen, this.#scheme.rays[0], 0, 0, 8, 8, 0));
  }

  sunburst(): HTMLCanvasElement {
    const [ground, ray] = this.#scheme.rays;
    return picture(1024, 1024, (pen) => {
      panel(pen, ground, 0, 0, 1024, 1024, 0);
      pen.fillStyle = ray;
      for (let turn = 0; turn < 14; turn++) {
        pen.moveTo(512, 600);
        pen.arc(512, 600, 900, (turn * Math.PI) / 7, ((turn + 0.5) * Math.PI) / 7);
      }
      pen.fill();
      const halo = pen.createRadialGradient(512, 600, 40, 512, 600, 460);
      halo.addColorStop(0, "#fffa");
      halo.addColorStop(1, "#fff0");
      panel(pen, halo, 0, 0, 1024, 1024, 0);
    });
  }

  /** The light on the window's film, kept to its corners and off the toy's face. */
  glints(): HTMLCanvasElement {
    return picture(FRONT.width / 2, FRONT.height / 2, (pen) => {
      pen.rotate(0.72);
      for (const [at, width] of [
        [170, 40],
        [222, 10],
        [735, 22],
        [766, 8],
      ] as const) {
        panel(pen, "#ffffff24", at, -600, width, 1400, 0);
      }
    });
  }

  /** Card in the box's colour, under dots that grow towards its foot. */
  #card(width: number, height: number, print: (pen: Pen) => void): HTMLCanvasElement {
    return picture(width, height, (pen) => {
      panel(pen, this.#scheme.card, 0, 0, width, height, 0);
      for (let row = 0; row * 26 < height + 26; row++) {
        const radius = (9 * row * 26) / FRONT.height;
        for (let x = (row % 2) * 20; x < width + 20; x += 40) {
          panel(pen, "#16233f30", x - radius, row * 26 - radius, radius * 2, radius * 2, radius);
        }
      }
      print(pen);
    });
  }
}

function picture(width: number, height: number, draw: (pen: Pen) => void): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d");
  if (pen) draw(pen);
  return canvas;
}

function panel(pen: Pen, fill: Pen["fillStyle"], ...box: [number, number, number, number, number]) {
  pen.fillStyle = fill;
  pen.beginPath();
  pen.roundRect(...box);
  pen.fill();
  pen.beginPath();
}

interface Type {
  size: number;
  colour: string;
  /** Longer text is set smaller. */
  width: number;
  font?: keyof typeof FONTS;
}

/** One line, centred on a point. */
function write(pen: Pen, line: string, x: number, y: number, type: Type): void {
  const { size, colour, width, font = "display" } = type;
  const at = (size: number): string => `${font === "body" ? 700 : 400} ${size}px ${FONTS[font]}`;
  pen.font = at(size);
  const fitted = Math.min(size, (size * width) / pen.measureText(line).width);
  pen.font = at(fitted);
  pen.fillStyle = colour;
  pen.textAlign = "center";
  // By the height of capitals, since the fonts disagree on where their middle is.
  pen.fillText(line, x, y + pen.measureText("H").actualBoundingBoxAscent / 2);
}

function logo(pen: Pen, left: number, middle: number, size: number): void {
  pen.font = `${size}px ${FONTS.display}`;
  pen.textAlign = "left";
  const foot = middle + pen.measureText("H").actualBoundingBoxAscent / 2;
  const drop = size / 20;
  pen.fillStyle = NAVY;
  pen.fillText("ODD ARMS", left + drop, foot + drop);
  pen.fillStyle = CREAM;
  pen.fillText("ODD", left, foot);
  pen.fillStyle = GOLD;
  pen.fillText("ARMS", left + pen.measureText("ODD ").width, foot);
}

function rosette(pen: Pen, text: string, x: number, y: number): void {
  pen.save();
  pen.translate(x, y);
  pen.rotate(0.22);
  for (let point = 0; point < 32; point++) {
    const [angle, reach] = [(point * Math.PI) / 16, point % 2 ? 100 : 122];
    pen.lineTo(Math.cos(angle) * reach, Math.sin(angle) * reach);
  }
  pen.closePath();
  Object.assign(pen, { fillStyle: GOLD, strokeStyle: NAVY, lineWidth: 7, lineJoin: "round" });
  pen.fill();
  pen.stroke();
  write(pen, text, 0, 0, { size: 76, colour: NAVY, width: 164 });
  pen.restore();
}

function barCode(pen: Pen, serial: number, x: number, y: number): void {
  panel(pen, CREAM, x, y, 380, 210, 18);
  for (let bar = 0; bar < 18; bar++) {
    panel(pen, NAVY, x + 30 + bar * 18, y + 28, 4 + scatter(serial, bar) * 11, 154, 0);
  }
}
