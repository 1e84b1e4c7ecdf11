// Keys and touches, as the input that the engine takes each tick.

import type { Run } from "../generated/wasm/player.js";

const MAIN = ["Space", "Enter"];
const OTHER = ["KeyX", "ShiftLeft", "ShiftRight"];
const UP = ["ArrowUp", "KeyW"];
const DOWN = ["ArrowDown", "KeyS"];
const LEFT = ["ArrowLeft", "KeyA"];
const RIGHT = ["ArrowRight", "KeyD"];

export const HOW: Record<string, string> = {
  tap: "Tap, click or press Space.",
  steer: "Arrows or drag to move. Space acts, X switches.",
  point: "Tap or click a spot.",
  draw: "Drag to draw. Space acts.",
};

export class Controls {
  #held = new Set<string>();
  /** Pressed since the last tick, so that a tap between two ticks is not lost. */
  #fresh = new Set<string>();
  #pointer: [number, number] = [0, 0];
  #anchor: [number, number] = [0, 0];
  #wasMain = false;
  #scheme: string;

  constructor(view: HTMLElement, size: [number, number], scheme: string, onPress: () => void) {
    this.#scheme = scheme;
    const press = (code: string) => {
      this.#held.add(code);
      this.#fresh.add(code);
      onPress();
    };
    const track = (event: PointerEvent) => {
      const { left, top, width } = view.getBoundingClientRect();
      const scale = size[0] / width;
      this.#pointer = [(event.clientX - left) * scale, (event.clientY - top) * scale];
    };
    addEventListener("keydown", (event) => {
      const isOurs = [MAIN, OTHER, UP, DOWN, LEFT, RIGHT].flat().includes(event.code);
      const isForButton = event.target instanceof HTMLButtonElement && MAIN.includes(event.code);
      if (!isOurs || isForButton || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      if (!event.repeat) press(event.code);
    });
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("blur", () => this.#held.clear());
    addEventListener("pointermove", track);
    view.addEventListener("pointerdown", (event) => {
      track(event);
      this.#anchor = this.#pointer;
      press("Pointer");
    });
    for (const end of ["pointerup", "pointercancel"]) {
      addEventListener(end, () => this.#held.delete("Pointer"));
    }
  }

  /** Steps the run with what is pressed. Returns whether the main button has just gone down. */
  step(run: Run): boolean {
    const down = (codes: string[]) => codes.some((it) => this.#held.has(it) || this.#fresh.has(it));
    const touching = down(["Pointer"]);
    const aims = this.#scheme === "point" || this.#scheme === "draw";
    const mainCodes = [
      ...MAIN,
      ...(aims ? [] : ["Pointer"]),
      ...(this.#scheme === "tap" ? UP : []),
    ];
    const axis = (index: 0 | 1, less: string[], more: string[]) => {
      const drags = touching && this.#scheme === "steer";
      const drag = drags ? (this.#pointer[index] - this.#anchor[index]) / 30 : 0;
      return 127 * Math.max(-1, Math.min(1, drag + Number(down(more)) - Number(down(less))));
    };
    const main = down(mainCodes);
    const pointer = Int16Array.from(touching && aims ? this.#pointer : []);
    run.step(main, down(OTHER), axis(0, LEFT, RIGHT), axis(1, UP, DOWN), pointer);
    const pressed = main && !this.#wasMain;
    this.#wasMain = main;
    this.#fresh.clear();
    return pressed;
  }
}
