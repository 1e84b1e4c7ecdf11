// Resizes a user's picture, so that it is small enough to store.

import { say } from "../words.ts";

export const PORTRAIT_PX = 384;

export function bitmapOf(file: Blob): Promise<ImageBitmap> {
  return createImageBitmap(file).catch(() => {
    throw new Error(say("notAPicture"));
  });
}

/** A JPEG no larger than `longest` pixels. */
export async function shrinkImage(file: Blob, longest: number) {
  const image = await bitmapOf(file);
  const scale = Math.min(1, longest / Math.max(image.width, image.height));
  const side = (pixels: number) => Math.max(1, Math.round(pixels * scale));
  const pixels: [number, number] = [side(image.width), side(image.height)];
  return { picture: drawAsJpeg(image, pixels, pixels), pixels };
}

/**
 * A JPEG data URL of this size, with the image centred at the size `drawn`. It has no EXIF data.
 */
export function drawAsJpeg(
  image: ImageBitmap,
  [width, height]: [number, number],
  drawn: [number, number],
): string {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (context) Object.assign(context, { fillStyle: "#f6eed8", imageSmoothingQuality: "high" });
  context?.fillRect(0, 0, width, height);
  context?.drawImage(image, (width - drawn[0]) / 2, (height - drawn[1]) / 2, ...drawn);
  image.close();
  return canvas.toDataURL("image/jpeg", 0.86);
}
