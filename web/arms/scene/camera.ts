// The camera: fixed at three quarters over the hero in battle, and close on the turntable in menus.

import { MathUtils, PerspectiveCamera, Vector3 } from "three";
import { wantsMotion, wantsShake } from "./motion-settings.ts";

const BATTLE_PITCH = MathUtils.degToRad(50);

/** Half of what the battle shows at the least, across and up, in units at the hero. */
const BATTLE_VIEW = { across: 10, up: 8.6 };
const OPENING_ZOOM = 3.4;

/** Half of what the turntable's view shows at the least, the height of its middle, and its pitch. */
export type Framing = Record<"across" | "up" | "middle" | "degrees", number>;

const MENU_FRAMING: Framing = { across: 2.85, up: 2.1, middle: 1.35, degrees: 15 };

export class Camera extends PerspectiveCamera {
  readonly subject = new Vector3();
  /** How far from the subject the mat is in view. */
  reach = 0;
  /** Whether the next frame jumps to the hero. */
  cutting = false;
  #zoom = 1;
  #jolt = 0;
  #time = 0;

  constructor() {
    super(30, 1, 2, 400);
  }

  /** The pixels that one unit takes at the subject, in a picture that is `height` pixels tall. */
  pixelsPerUnit(height: number): number {
    const distance = this.position.distanceTo(this.subject);
    return height / 2 / (distance * Math.tan(MathUtils.degToRad(this.fov / 2)));
  }

  /** A battle opens on the whole bench, and closes in on the hero. */
  open(): void {
    this.subject.set(0, 0, 0);
    this.#zoom = wantsMotion() ? OPENING_ZOOM : 1;
    this.#jolt = 0;
  }

  cut(): void {
    [this.cutting, this.#zoom, this.#jolt] = [true, 1, 0];
  }

  /** `strength` is from 0 to 1. */
  shake(strength: number): void {
    if (wantsShake()) this.#jolt = Math.max(this.#jolt, strength);
  }

  follow(hero: Vector3, ended: boolean, screen: DOMRect, seconds: number): void {
    this.#time += seconds;
    this.#jolt = Math.max(0, this.#jolt - seconds * 2.6);
    this.#zoom = MathUtils.damp(this.#zoom, ended && wantsMotion() ? 0.5 : 1, 3.5, seconds);
    this.subject.lerp(hero, this.cutting ? 1 : 1 - Math.exp(-9 * seconds));
    this.cutting = false;

    this.aspect = screen.width / screen.height;
    const up = Math.max(BATTLE_VIEW.up, BATTLE_VIEW.across / this.aspect);
    // Upright, the thumbs and the cards fill the bottom, so the hero stands above the middle.
    const { width, height } = screen;
    this.setViewOffset(width, height, 0, this.aspect < 1 ? height * 0.08 : 0, width, height);
    // Upright, the usual view already takes in the bench.
    const zoomed = Math.min(up * this.#zoom, Math.max(up, BATTLE_VIEW.up * OPENING_ZOOM));
    this.#aim(BATTLE_PITCH, zoomed);
    this.reach = Math.min(36, Math.max(up, zoomed) * Math.hypot(this.aspect, 1.4) * 1.15);

    const sway = this.#jolt ** 2 * 0.4;
    this.translateX(Math.sin(this.#time * 71) * sway).translateY(Math.sin(this.#time * 89) * sway);
  }

  /** Centres what stands at `spot` in the part of the screen that `area` leaves free. */
  frameTurntable(spot: Vector3, area: DOMRect, screen: DOMRect, framing = MENU_FRAMING): void {
    this.subject.copy(spot).setY(framing.middle);
    const { width, height } = screen;
    const pixelsPerUnit = Math.max(
      8,
      Math.min(area.height / 2 / framing.up, area.width / 2 / framing.across),
    );
    const right = area.x + area.width / 2 - width / 2;
    const down = area.y + area.height / 2 - height / 2;
    this.setViewOffset(width, height, -right, -down, width, height);
    this.#aim(MathUtils.degToRad(framing.degrees), height / 2 / pixelsPerUnit);
    this.reach = 16;
  }

  #aim(pitch: number, halfHeight: number): void {
    const distance = halfHeight / Math.tan(MathUtils.degToRad(this.fov / 2));
    this.position
      .set(0, Math.sin(pitch), Math.cos(pitch))
      .multiplyScalar(distance)
      .add(this.subject);
    this.lookAt(this.subject);
  }
}
