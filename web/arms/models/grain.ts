// One tiling texture of surface grains: wood in red, cloth in green and leather in blue.

import { DataTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from "three";

const SIDE = 512;

const wander = noise(3, 4);
const waver = noise(9, 16);
const pores = noise(40, 230);
const streaks = noise(4, 24);
const fluff = noise(128, 128);
const pebbles = noise(80, 80);
const patina = noise(7, 7);

export function grainTexture(): DataTexture {
  const texels = new Uint8ClampedArray(SIDE * SIDE * 4);
  for (let row = 0; row < SIDE; row++) {
    for (let column = 0; column < SIDE; column++) {
      const u = column / SIDE;
      const v = row / SIDE;
      const at = (row * SIDE + column) * 4;
      texels[at] = wood(u, v) * 255;
      texels[at + 1] = cloth(u, v) * 255;
      texels[at + 2] = leather(u, v) * 255;
    }
  }
  const texture = new DataTexture(texels, SIDE, SIDE);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.anisotropy = 4;
  texture.needsUpdate = true;
  return texture;
}

/** Growth rings that wander along u, each darkening slowly and ending sharply, under fine pores. */
function wood(u: number, v: number): number {
  const year = v * 14 + wander(u, v) * 4.5 + waver(u, v) * 0.45;
  const season = year - Math.floor(year);
  const lateWood = Math.min(season ** 3, (1 - season) * 9);
  return 0.38 - lateWood * 0.42 + pores(u, v) * 0.26 + streaks(u, v) * 0.16;
}

function cloth(u: number, v: number): number {
  const weave = Math.sin(u * Math.PI * 96) * Math.sin(v * Math.PI * 96);
  return 0.3 + weave * 0.25 + fluff(u, v) * 0.4;
}

function leather(u: number, v: number): number {
  const creases = Math.abs(pebbles(u, v) - 0.5) * 2;
  return 0.1 + Math.sqrt(creases) * 0.35 + patina(u, v) * 0.4;
}

/** Smooth noise from 0 to 1, with this many bumps across and down the tile. */
function noise(across: number, down: number): (u: number, v: number) => number {
  // The extra row and column repeat the first, so that the tile joins up.
  const width = across + 1;
  const knots = new Float32Array(width * (down + 1)).map((_, at) =>
    scatter((at % width) % across, Math.floor(at / width) % down),
  );
  return (u, v) => {
    const along = (u * across) % 1;
    const at = Math.floor(v * down) * width + Math.floor(u * across);
    const upper = ease(knots[at] ?? 0, knots[at + 1] ?? 0, along);
    const lower = ease(knots[at + width] ?? 0, knots[at + width + 1] ?? 0, along);
    return ease(upper, lower, (v * down) % 1);
  };
}

function ease(from: number, to: number, share: number): number {
  return from + (to - from) * share * share * (3 - 2 * share);
}

/** A number from 0 to 1 that looks random, and is the same on every visit. */
export function scatter(x: number, y: number): number {
  const mixed = Math.imul(x + 1, 0x27d4eb2d) ^ Math.imul(y + 7, 0x165667b1);
  const again = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
  return (Math.imul(again ^ (again >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32;
}
