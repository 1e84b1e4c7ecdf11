// Turns keys, the pointer and the on-screen buttons into the input that the engine takes each tick.

import type { Cartridge } from "../generated/types/evolve/Cartridge.ts";
import type { Run } from "../generated/wasm/player.js";
import type { Body } from "./scene.ts";

/** The codes for each control. A code in lower case is sent by an on-screen button. */
const MAIN = ["Space", "Enter", "main"];
const OTHER = ["KeyX", "ShiftLeft", "ShiftRight", "other"];
const LEFT = ["ArrowLeft", "KeyA", "left"];
const RIGHT = ["ArrowRight", "KeyD", "right"];
const UP = ["ArrowUp", "KeyW"];
const DOWN = ["ArrowDown", "KeyS"];
const ARROWS = [LEFT, RIGHT, UP, DOWN].flat();
/** How far the keyboard moves the pen in a tick. */
const PEN_STEP = 3.5;

const clamp = (low: number, high: number, value: number) => Math.max(low, Math.min(high, value));

export class Controls {
  /** The index of the selected tool. */
  tool = 0;
  /** Where a tap would land, in the game's units. */
  pointer: [number, number];
  /** Whether the mouse or the keys are hovering at `pointer`. */
  hover: "none" | "mouse" | "keys" = "none";
  #held = new Set<string>();
  /** The codes pressed since the last tick, so that a tap between two ticks is not lost. */
  #justPressed = new Set<string>();
  #anchor: [number, number] = [0, 0];
  #wasMain = false;
  #game: Cartridge;
  #onPress: () => void;

  constructor(view: HTMLElement, game: Cartridge, onPress: () => void) {
    [this.#game, this.#onPress] = [game, onPress];
    this.pointer = [game.size[0] / 2, game.size[1] / 2];
    const track = (event: PointerEvent) => {
      const { left, top, width } = view.getBoundingClientRect();
      const scale = game.size[0] / width;
      this.pointer = [(event.clientX - left) * scale, (event.clientY - top) * scale];
      this.hover = event.pointerType === "mouse" ? "mouse" : "none";
    };
    addEventListener("keydown", (event) => this.#key(event));
    addEventListener("keyup", (event) => this.release(event.code));
    addEventListener("blur", () => this.#held.clear());
    addEventListener("pointermove", (event) => event.isPrimary && track(event));
    addEventListener("pointerdown", (event) => {
      // A touch outside the stage also counts, so that a thumb need not cover the game.
      const isBeside = event.target === document.body && !this.#usesPointer();
      if (event.target !== view && !isBeside) return;
      track(event);
      this.#anchor = this.pointer;
      this.press("Pointer");
    });
    for (const end of ["pointerup", "pointercancel"]) {
      addEventListener(end, () => this.release("Pointer"));
    }
  }

  press(code: string) {
    this.#held.add(code);
    this.#justPressed.add(code);
    this.#onPress();
  }

  release(code: string) {
    this.#held.delete(code);
  }

  /** Forgets the presses that only started the game. */
  forgetPresses() {
    this.#justPressed.clear();
    for (const code of MAIN) this.#held.delete(code);
  }

  #usesPointer() {
    return this.#game.controls === "point" || this.#game.controls === "draw";
  }

  #key(event: KeyboardEvent) {
    const { code, repeat } = event;
    const { tools, grid, size, plots } = this.#game;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const digit = Number(/^Digit(\d)$/.exec(code)?.[1]);
    if (tools[digit - 1]) this.tool = digit - 1;
    const isForButton = event.target instanceof HTMLButtonElement && MAIN.includes(code);
    if (isForButton || ![...MAIN, ...OTHER, ...ARROWS].includes(code)) return;
    event.preventDefault();
    if (ARROWS.includes(code) || this.hover === "none") this.hover = "keys";
    if (tools.length > 0 && ARROWS.includes(code)) {
      const hop = (axis: 0 | 1, less: string[], more: string[]) => {
        const by = Number(more.includes(code)) - Number(less.includes(code));
        return (Math.floor(this.pointer[axis] / grid[axis]) + by + 0.5) * grid[axis];
      };
      this.pointer = [
        clamp(grid[0] / 2, size[0] - grid[0] / 2, hop(0, LEFT, RIGHT)),
        clamp(plots[0] + grid[1] / 2, plots[1] - grid[1] / 2, hop(1, UP, DOWN)),
      ];
    }
    if (!repeat) this.press(code);
  }

  #isDown(...codes: string[]) {
    return codes.some((it) => this.#held.has(it) || this.#justPressed.has(it));
  }

  /** The steering, from -1 to 1 on each axis. */
  #steering(avatar?: Body): [number, number] {
    const keys = (less: string[], more: string[]) =>
      Number(this.#isDown(...more)) - Number(this.#isDown(...less));
    let [x, y] = [keys(LEFT, RIGHT), keys(UP, DOWN)];
    const [scheme, touching] = [this.#game.controls, this.#isDown("Pointer")];
    if (scheme === "steer" && touching) {
      x += (this.pointer[0] - this.#anchor[0]) / 30;
      y += (this.pointer[1] - this.#anchor[1]) / 30;
    } else if (scheme === "slide" && avatar && (touching || this.hover === "mouse")) {
      x += (this.pointer[0] - avatar.x - avatar.vx / 60) / 14;
    }
    return [clamp(-1, 1, x), clamp(-1, 1, y)];
  }

  /** Steps the run with what is pressed. Returns whether the main button has just gone down. */
  step(run: Run, avatar?: Body): boolean {
    const { controls: scheme, tools, size } = this.#game;
    const [x, y] = this.#steering(avatar);
    const jumps = scheme === "tap" || scheme === "walk" ? UP : [];
    let main = this.#isDown(...MAIN, ...jumps, "Pointer");
    const other = this.#isDown(...OTHER, ...(scheme === "walk" ? DOWN : []));
    if (!this.#usesPointer()) {
      run.step(main, other, 127 * x, 127 * y, new Int16Array());
    } else {
      if (tools.length === 0 && (x || y)) {
        const moved = (axis: 0 | 1, by: number) =>
          clamp(0, size[axis], this.pointer[axis] + by * PEN_STEP);
        this.pointer = [moved(0, x), moved(1, y)];
      }
      main = this.#isDown("Enter", "main");
      const isDown = this.#isDown("Pointer", "Space");
      run.step(main, other, this.tool, 0, Int16Array.from(isDown ? this.pointer : []));
    }
    const pressed = main && !this.#wasMain;
    this.#wasMain = main;
    this.#justPressed.clear();
    return pressed;
  }
}
