// What a user keeps here besides worlds: the profile's pictures, and lore files.

import { signal } from "@preact/signals";
import { ask } from "../engine/client.ts";
import { bitmapOf, redrawn } from "../parts/pictures.ts";
import { type Keepsakes, keep, keepsake } from "./database.ts";

const SIZES = { photo: [256, 256], banner: [1600, 400] } as const;
export type Picture = keyof typeof SIZES;

export const pictures = signal<Partial<Record<Picture, string>>>({});
export const lore = signal<Keepsakes["lore"]>([]);

export async function loadBelongings(): Promise<void> {
  pictures.value = { photo: await keepsake("photo"), banner: await keepsake("banner") };
  lore.value = (await keepsake("lore")) ?? [];
  if (lore.value.length > 0) await ask("useLore", lore.value);
}

/** Cut to fit. */
async function fitted(file: File, [width, height]: readonly [number, number]): Promise<string> {
  const image = await bitmapOf(file);
  const scale = Math.max(width / image.width, height / image.height);
  const [wide, high] = [image.width * scale, image.height * scale];
  return redrawn(image, [width, height], [wide, high]);
}

export async function setPicture(which: Picture, file: File | undefined): Promise<void> {
  const picture = file && (await fitted(file, SIZES[which]));
  await keep(which, picture);
  pictures.value = { ...pictures.value, [which]: picture };
}

/** The engine checks the files before they are kept. */
export async function setLore(files: Keepsakes["lore"]): Promise<void> {
  await ask("useLore", files);
  await keep("lore", files);
  lore.value = files;
}
