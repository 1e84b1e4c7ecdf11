// The box that a toy comes in: printed card around a window, with a tab to hang it by.

import {
  BackSide,
  BoxGeometry,
  CanvasTexture,
  DoubleSide,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  type MeshStandardMaterialParameters,
  PlaneGeometry,
  SRGBColorSpace,
  type Texture,
} from "three";
import type { Framing } from "../scene/camera.ts";
import { TURNTABLE_HEIGHT } from "../scene/procedural-models.ts";
import { ContactShadows } from "../stage/contact-shadows.ts";
import { BoxPrint, type BoxText, FRONT, TAB, WINDOW } from "./box-print.ts";

export const BOX_FRAMING: Framing = { across: 2.2, up: 2.75, middle: 2.35, degrees: 9 };

/** The print's pixels in one unit. */
const DENSITY = 400;
const [WIDTH, HEIGHT] = [FRONT.width / DENSITY, FRONT.height / DENSITY];
const MIN_DEPTH = 1.3;
/** Between the card's outside and its inside, and between the toy and the card. */
const [THICKNESS, CLEARANCE] = [0.02, 0.07];

export class ToyBox extends Group {
  /** How far above the box's foot the toy stands. */
  readonly floor = (FRONT.height - WINDOW.bottom) / DENSITY - 0.02;
  readonly #textures: Texture[] = [];
  readonly #meshes: Mesh[];

  /** `colours` are the toy's, the main one first. The print's fonts must have loaded. */
  constructor(text: BoxText, colours: string[]) {
    super();
    const print = new BoxPrint(text, colours);
    // The lamp is to one side, so the card glows a little, or its print would be in the shade.
    const card = (picture: HTMLCanvasElement, more: MeshStandardMaterialParameters = {}) => {
      const map = this.#texture(picture);
      const glow = { emissive: "#fff", emissiveMap: map, emissiveIntensity: 0.16 };
      return new MeshStandardMaterial({ map, roughness: 0.8, ...glow, ...more });
    };
    const cutOut = { alphaTest: 0.5, alphaToCoverage: true };
    const [side, plain] = [card(print.side()), card(print.plain())];
    const faces = [side, side, plain, plain, card(print.front(), cutOut), card(print.back())];
    const outside = new Mesh(new BoxGeometry(WIDTH, HEIGHT, 1).translate(0, HEIGHT / 2, 0), faces);

    const room = HEIGHT - this.floor - THICKNESS;
    const wall = card(print.wall(), { side: BackSide, emissiveIntensity: 0.3 });
    const lining = [wall, wall, wall, wall, wall, card(print.sunburst(), { side: BackSide })];
    const inside = new Mesh(new BoxGeometry(WIDTH - THICKNESS, room, 1 - THICKNESS), lining);
    inside.position.y = this.floor + room / 2;
    inside.receiveShadow = true;

    const shadow = new ContactShadows(1);
    shadow.count = 0;
    shadow.lay(0, 0, 0, 1.5, 0.65);
    shadow.position.y = this.floor + 0.01;

    const tabShape = new PlaneGeometry(TAB.width / DENSITY, TAB.height / DENSITY);
    const tab = new Mesh(tabShape, card(print.tab(), { ...cutOut, side: DoubleSide }));
    tab.position.set(0, HEIGHT + TAB.height / DENSITY / 2, 0.2);

    const glints = { map: this.#texture(print.glints()), transparent: true, depthWrite: false };
    const film = new Mesh(new PlaneGeometry(WIDTH, HEIGHT), new MeshBasicMaterial(glints));
    film.position.set(0, HEIGHT / 2, 0.496);

    this.#meshes = [outside, inside, shadow, tab, film];
    this.add(...this.#meshes);
    this.position.y = TURNTABLE_HEIGHT;
  }

  /** Makes the box deep enough for a toy of this depth. */
  fit(depth: number): void {
    this.scale.z = Math.max(MIN_DEPTH, depth + CLEARANCE * 2);
  }

  override dispose(): void {
    super.dispose();
    const parts = this.#meshes.flatMap(({ geometry, material }) => [geometry, material].flat());
    for (const part of [...parts, ...this.#textures]) part.dispose();
  }

  #texture(picture: HTMLCanvasElement): Texture {
    const texture = new CanvasTexture(picture);
    texture.colorSpace = SRGBColorSpace;
    texture.anisotropy = 4;
    this.#textures.push(texture);
    return texture;
  }
}
