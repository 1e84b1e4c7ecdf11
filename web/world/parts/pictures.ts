// A user's picture, made small enough to keep inside a world.

import { say } from "../words.ts";

export const PORTRAIT_PX = 384;

export function bitmapOf(file: Blob): Promise<ImageBitmap> {
  return createImageBitmap(file).catch(() => {
    throw new Error(say("notAPicture"));
  });
}

/** A JPEG no larger than `longest` pixels. Drawing it again drops whatever a camera noted in it. */
export async function shrunk(file: Blob, longest: number) {
  const image = await bitmapOf(file);
  const scale = Math.min(1, longest / Math.max(image.width, image.height));
  const side = (pixels: number) => Math.max(1, Math.round(pixels * scale));
  const pixels: [number, number] = [side(image.width), side(image.height)];
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = pixels;
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (pen) Object.assign(pen, { fillStyle: "#f6eed8", imageSmoothingQuality: "high" });
  pen?.fillRect(0, 0, ...pixels);
  pen?.drawImage(image, 0, 0, ...pixels);
  image.close();
  return { picture: canvas.toDataURL("image/jpeg", 0.86), pixels };
}
