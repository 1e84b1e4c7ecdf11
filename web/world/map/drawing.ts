// The engine's SVG map, taken apart. Its thousands of trees and hills are painted once on a canvas,
// and only its names and symbols stay live.

import type { Chart, Pin } from "../engine/types.ts";
import type { Point } from "../parts/zoom.tsx";

/** The classes of the drawing's groups. */
export const GROUND_LAYERS = ["relief", "biomes", "rivers", "borders", "roads"] as const;
export const NAME_LAYERS = ["reinos", "cidades", "lugares", "regions"] as const;

const WHOLE_PX = 1600;

export function sizeOf(svg: string): Point {
  const [, width = "1", height = "1"] = /viewBox="0 0 (\d+) (\d+)"/.exec(svg) ?? [];
  return [Number(width), Number(height)];
}

/** Two drawings of one size: the ground, which few edits change, and the names and frame over it. */
export function split(svg: string): [ground: string, lettering: string] {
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
export async function picture(svg: string, hidden: readonly string[]): Promise<HTMLImageElement> {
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
  // A processor draws these long clipped paths far sooner than a weak or emulated GPU.
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  pen?.drawImage(image, -x * scale, -y * scale, image.width * scale, image.height * scale);
  return canvas;
}

export interface Painting {
  image: HTMLImageElement;
  whole: HTMLCanvasElement;
}

let latest: { key: string; painting: Promise<Painting> } | undefined;

/** The latest is kept, so that a turn or a change of screen seldom paints the ground again. */
export function painted(ground: string, hidden: readonly string[]): Promise<Painting> {
  const key = `${hidden} ${ground}`;
  const make = async () => {
    const image = await picture(ground, hidden);
    const scale = WHOLE_PX / Math.max(image.width, image.height);
    return { image, whole: paint(document.createElement("canvas"), image, scale) };
  };
  if (latest?.key !== key) latest = { key, painting: make() };
  return latest.painting;
}

/** The names and the frame, with each link led to `addressOf` its record, or with no links. */
export function lettering({ svg, pins }: Chart, addressOf?: (pin: Pin) => string): Element {
  const sheet = new DOMParser().parseFromString(split(svg)[1], "image/svg+xml").documentElement;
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

/** As sharp as the command line's: an A4 page at about 280 dpi, within what a phone's canvas holds. */
export async function png(svg: string): Promise<Blob> {
  const image = await picture(svg, []);
  const canvas = paint(
    document.createElement("canvas"),
    image,
    Math.min(2, 4096 / Math.max(image.width, image.height)),
  );
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("PNG")))),
  );
}
