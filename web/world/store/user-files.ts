// The files that a user stores besides worlds: profile pictures and lore files.

import { signal } from "@preact/signals";
import { bitmapOf, drawAsJpeg } from "../components/images.ts";
import { ask } from "../engine/client.ts";
import { type Extras, getExtra, putExtra } from "./database.ts";

const SIZES = { photo: [256, 256], banner: [1600, 400] } as const;
export type Picture = keyof typeof SIZES;

export const pictures = signal<Partial<Record<Picture, string>>>({});
export const lore = signal<Extras["lore"]>([]);

export async function loadUserFiles(): Promise<void> {
  pictures.value = { photo: await getExtra("photo"), banner: await getExtra("banner") };
  lore.value = (await getExtra("lore")) ?? [];
  if (lore.value.length > 0) await ask("useLore", lore.value);
}

/** Scales a picture to cover this size, and crops the rest. */
async function cropToSize(file: File, [width, height]: readonly [number, number]): Promise<string> {
  const image = await bitmapOf(file);
  const scale = Math.max(width / image.width, height / image.height);
  const [wide, high] = [image.width * scale, image.height * scale];
  return drawAsJpeg(image, [width, height], [wide, high]);
}

export async function setPicture(which: Picture, file: File | undefined): Promise<void> {
  const picture = file && (await cropToSize(file, SIZES[which]));
  await putExtra(which, picture);
  pictures.value = { ...pictures.value, [which]: picture };
}

/** The engine checks the files before they are kept. */
export async function setLore(files: Extras["lore"]): Promise<void> {
  await ask("useLore", files);
  await putExtra("lore", files);
  lore.value = files;
}
