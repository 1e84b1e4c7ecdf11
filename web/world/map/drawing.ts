// Splits the engine's SVG map into layers. Its thousands of trees and hills are painted once on a
// canvas, and only its labels and symbols stay in the DOM.

import type { Point } from "../components/viewport.tsx";
import type { Chart, Pin } from "../engine/types.ts";

/** The classes of the drawing's groups. */
export const GROUND_LAYERS = ["relief", "biomes", "rivers", "borders", "roads"] as const;
export const NAME_LAYERS = ["reinos", "cidades", "lugares", "pins", "regions"] as const;

const WHOLE_PX = 1600;

export function sizeOf(svg: string): Point {
  const [, width = "1", height = "1"] = /viewBox="\S+ \S+ ([\d.]+) ([\d.]+)"/.exec(svg) ?? [];
  return [Number(width), Number(height)];
}

/** Two drawings of one size: the ground, which few edits change, and the names and frame over it. */
export function splitLayers(svg: string): [ground: string, lettering: string] {
  const at = svg.indexOf('<g class="lettering">');
  const piece = (pattern: RegExp) => pattern.exec(svg)?.[0] ?? "";
  const opening = [
    /^<svg[^>]*>/,
    /<defs>.*?<\/defs>/s,
    /<g transform="[^"]*">(?=<g clip-path)/,
  ].map(piece);
  return [`${svg.slice(0, at)}</g></g></svg>`, `${opening.join("")}<g>${svg.slice(at)}`];
}

/** The drawing as a picture, without the layers that are `hidden`. */
export async function toImage(svg: string, hidden: readonly string[]): Promise<HTMLImageElement> {
  const selectors = hidden.map((layer) => (layer === "regions" ? ".lettering>text" : `.${layer}`));
  const style = selectors.length > 0 ? `<style>${selectors.join()}{display:none}</style>` : "";
  const end = svg.lastIndexOf("</svg>");
  const image = new Image();
  image.src = URL.createObjectURL(
    new Blob([svg.slice(0, end), style, "</svg>"], { type: "image/svg+xml" }),
  );
  try {
    await image.decode();
  } finally {
    URL.revokeObjectURL(image.src);
  }
  return image;
}

/** Paints the part of `image` at `corner` of this `size`, with `scale` pixels to its unit. */
export function paint(
  canvas: HTMLCanvasElement,
  image: HTMLImageElement,
  scale: number,
  [x, y]: Point = [0, 0],
  size?: Point,
): HTMLCanvasElement {
  const [width, height] = size ?? [image.width, image.height];
  canvas.width = Math.round(width * scale);
  canvas.height = Math.round(height * scale);
  // `willReadFrequently` draws on the CPU, which is far faster at these paths than a weak GPU.
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context?.drawImage(image, -x * scale, -y * scale, image.width * scale, image.height * scale);
  return canvas;
}

export interface Painting {
  image: HTMLImageElement;
  whole: HTMLCanvasElement;
}

let cached: { key: string; painting: Promise<Painting> } | undefined;

/**
 * Paints the ground. The last result is cached, since a turn or another screen seldom changes it.
 */
export function paintGround(ground: string, hidden: readonly string[]): Promise<Painting> {
  const key = `${hidden} ${ground}`;
  const make = async () => {
    const image = await toImage(ground, hidden);
    const scale = WHOLE_PX / Math.max(image.width, image.height);
    return { image, whole: paint(document.createElement("canvas"), image, scale) };
  };
  if (cached?.key !== key) cached = { key, painting: make() };
  return cached.painting;
}

/** The labels and the frame. Each label links to `addressOf` its record, if that is given. */
export function labelLayer({ svg, pins }: Chart, addressOf?: (pin: Pin) => string): Element {
  const sheet = new DOMParser().parseFromString(
    splitLayers(svg)[1],
    "image/svg+xml",
  ).documentElement;
  const byAnchor = new Map(pins.map((pin) => [`#${pin.anchor}`, pin]));
  for (const link of sheet.querySelectorAll("a")) {
    const pin = byAnchor.get(link.getAttribute("href") ?? "");
    if (!pin || !addressOf || link.childElementCount === 0) link.replaceWith(...link.children);
    else {
      link.setAttribute("href", addressOf(pin));
      link.setAttribute("aria-label", pin.name || "?");
      link.setAttribute("data-anchor", pin.anchor);
    }
  }
  return sheet;
}

/**
 * The map as a PNG, as sharp as the command line's (A4 at about 280 dpi) if a phone's canvas can
 * hold that.
 */
export async function png(svg: string): Promise<Blob> {
  const image = await toImage(svg, []);
  const canvas = paint(
    document.createElement("canvas"),
    image,
    Math.min(2, 4096 / Math.max(image.width, image.height)),
  );
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("PNG")))),
  );
}
