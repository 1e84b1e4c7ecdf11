// A user's picture, made small enough to keep inside a world.

import { say } from "../words.ts";

export const PORTRAIT_PX = 384;

export function bitmapOf(file: Blob): Promise<ImageBitmap> {
  return createImageBitmap(file).catch(() => {
    throw new Error(say("notAPicture"));
  });
}

/** A JPEG no larger than `longest` pixels. */
export async function shrunk(file: Blob, longest: number) {
  const image = await bitmapOf(file);
  const scale = Math.min(1, longest / Math.max(image.width, image.height));
  const side = (pixels: number) => Math.max(1, Math.round(pixels * scale));
  const pixels: [number, number] = [side(image.width), side(image.height)];
  return { picture: redrawn(image, pixels, pixels), pixels };
}

/** A JPEG of `size`, with the image in its middle at `drawn`. Whatever a camera noted is left behind. */
export function redrawn(
  image: ImageBitmap,
  [width, height]: [number, number],
  drawn: [number, number],
): string {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (pen) Object.assign(pen, { fillStyle: "#f6eed8", imageSmoothingQuality: "high" });
  pen?.fillRect(0, 0, width, height);
  pen?.drawImage(image, (width - drawn[0]) / 2, (height - drawn[1]) / 2, ...drawn);
  image.close();
  return canvas.toDataURL("image/jpeg", 0.86);
}
