// Turns keys, the pointer and the on-screen buttons into the input that the engine takes each tick.

import type { Cartridge } from "../generated/types/evolve/Cartridge.ts";
import type { Run } from "../generated/wasm/player.js";
import { type Bindings, bindingsOf, type Directions } from "./bindings.ts";
import type { Body } from "./scene.ts";

/** How far the keyboard moves the pointer in a tick. */
const AIM_STEP = 3.5;
const POINTER_CODES = ["Stage", "Beside", "Click", "RightClick"];

const clamp = (low: number, high: number, value: number) => Math.max(low, Math.min(high, value));

export class Controls {
  readonly bindings: Bindings;
  /** The index of the selected tool. */
  tool = 0;
  /** Where a tap would land, in the game's units. */
  pointer: [number, number];
  /** Whether the mouse or the keys are hovering at `pointer`. */
  hover: "none" | "mouse" | "keys" = "none";
  /** Whether the player is in control. If not, a touch may be the start of a swipe on the page. */
  isLive = false;
  #held = new Set<string>();
  /** The codes pressed since the last tick, so that a tap between two ticks is not lost. */
  #justPressed = new Set<string>();
  /** The finger or mouse that is down on the game. Any other finger is on a button. */
  #finger: { id: number; from: [number, number]; code: string } | undefined;
  #wasDown = { main: false, other: false, point: false };
  #game: Cartridge;
  #view: HTMLElement;
  #onPress: () => void;

  constructor(view: HTMLElement, game: Cartridge, onPress: () => void) {
    [this.#view, this.#game, this.#onPress] = [view, game, onPress];
    this.bindings = bindingsOf(game);
    this.pointer = [game.size[0] / 2, game.size[1] / 2];
    let awaitsClick = false;
    addEventListener("keydown", (event) => this.#key(event));
    addEventListener("keyup", (event) => this.release(event.code));
    addEventListener("blur", () => this.#held.clear());
    addEventListener("pointerdown", (event) => {
      const isOurs = event.target === view || event.target === document.body;
      awaitsClick = isOurs && !this.isLive;
      if (!isOurs || !this.isLive) return;
      this.#track(event);
      const code = event.target === view ? "Stage" : "Beside";
      this.#finger = { id: event.pointerId, from: this.pointer, code };
      if (event.pointerType === "mouse") this.#readMouseButtons(event, code);
      else this.press(code);
    });
    addEventListener("pointermove", (event) => {
      const finger = this.#finger?.id === event.pointerId ? this.#finger : undefined;
      if (finger || event.pointerType === "mouse") this.#track(event);
      // While one mouse button is down, a browser reports another as a move.
      if (finger && event.pointerType === "mouse" && event.button >= 0) {
        this.#readMouseButtons(event, finger.code);
      }
    });
    for (const end of ["pointerup", "pointercancel"] as const) {
      addEventListener(end, ({ pointerId }) => {
        if (pointerId !== this.#finger?.id) return;
        this.#finger = undefined;
        for (const code of POINTER_CODES) this.release(code);
      });
    }
    addEventListener("click", () => {
      if (awaitsClick && !this.isLive) onPress();
      awaitsClick = false;
    });
    addEventListener("contextmenu", (event) => this.isLive && event.preventDefault());
  }

  press(code: string) {
    this.#held.add(code);
    this.#justPressed.add(code);
    this.#onPress();
  }

  release(code: string) {
    this.#held.delete(code);
  }

  /** Forgets presses that only started or woke the game, so that they spend nothing. */
  forget(...inputs: ("main" | "other" | "point")[]) {
    for (const code of inputs.flatMap((it) => this.bindings[it])) {
      this.#held.delete(code);
      this.#justPressed.delete(code);
    }
  }

  #track(event: PointerEvent) {
    const { left, top, width } = this.#view.getBoundingClientRect();
    const scale = this.#game.size[0] / width;
    this.pointer = [(event.clientX - left) * scale, (event.clientY - top) * scale];
    this.hover = event.pointerType === "mouse" ? "mouse" : "none";
  }

  #readMouseButtons({ buttons }: PointerEvent, place: string) {
    const [isLeft, isRight] = [(buttons & 1) > 0, (buttons & 2) > 0];
    const states = { Click: isLeft, [place]: isLeft, RightClick: isRight };
    for (const [code, isDown] of Object.entries(states)) {
      if (!isDown) this.release(code);
      else if (!this.#held.has(code)) this.press(code);
    }
  }

  #key(event: KeyboardEvent) {
    const { code, repeat } = event;
    const { tools, grid, size, plots } = this.#game;
    const { main, other, point, steer, aim } = this.bindings;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const digit = Number(/^Digit(\d)$/.exec(code)?.[1]);
    if (tools[digit - 1]) this.tool = digit - 1;
    const [steers, aims] = [steer, aim].map((it) => Object.values(it).flat().includes(code));
    const isForButton = event.target instanceof HTMLButtonElement && /Space|Enter/.test(code);
    if (isForButton || !(steers || aims || [...main, ...other, ...point].includes(code))) return;
    event.preventDefault();
    const leavesMouse = aims || (steers && !this.bindings.isPointerGame);
    if (leavesMouse || this.hover === "none") this.hover = "keys";
    if (tools.length > 0 && aims) {
      const hop = (axis: 0 | 1, less: string[], more: string[]) => {
        const by = Number(more.includes(code)) - Number(less.includes(code));
        return (Math.floor(this.pointer[axis] / grid[axis]) + by + 0.5) * grid[axis];
      };
      this.pointer = [
        clamp(grid[0] / 2, size[0] - grid[0] / 2, hop(0, aim.left, aim.right)),
        clamp(plots[0] + grid[1] / 2, plots[1] - grid[1] / 2, hop(1, aim.up, aim.down)),
      ];
    }
    if (!repeat) this.press(code);
  }

  #isDown(codes: string[]) {
    return codes.some((it) => this.#held.has(it) || this.#justPressed.has(it));
  }

  #axes({ left, right, up, down }: Directions): [number, number] {
    const axis = (less: string[], more: string[]) =>
      Number(this.#isDown(more)) - Number(this.#isDown(less));
    return [axis(left, right), axis(up, down)];
  }

  /** The steering, from -1 to 1 on each axis. */
  #steering(avatar?: Body): [number, number] {
    let [x, y] = this.#axes(this.bindings.steer);
    const { controls: scheme, inputs } = this.#game;
    if (scheme === "steer" && this.#finger) {
      x += (this.pointer[0] - this.#finger.from[0]) / 30;
      y += (this.pointer[1] - this.#finger.from[1]) / 30;
    } else if (scheme === "slide" && avatar && (this.#finger || this.hover === "mouse")) {
      x += (this.pointer[0] - avatar.x - avatar.vx / 60) / 14;
      if (inputs.steer_y) y += (this.pointer[1] - avatar.y - avatar.vy / 60) / 14;
    }
    return [clamp(-1, 1, x), clamp(-1, 1, y)];
  }

  /** Steps the run with what is pressed. Returns whether the main button has just gone down. */
  step(run: Pick<Run, "step">, avatar?: Body): boolean {
    const { tools, size } = this.#game;
    const [[x, y], aim] = [this.#steering(avatar), this.#axes(this.bindings.aim)];
    if (tools.length === 0 && (aim[0] || aim[1])) {
      const moved = (axis: 0 | 1) =>
        clamp(0, size[axis], this.pointer[axis] + aim[axis] * AIM_STEP);
      this.pointer = [moved(0), moved(1)];
    }
    const postponed: string[] = [];
    const read = (input: "main" | "other" | "point") => {
      const fresh = this.bindings[input].filter((it) => this.#justPressed.has(it));
      // The engine sees a second press only after a tick in which the first has ended.
      if (!this.#wasDown[input] || fresh.length === 0) return this.#isDown(this.bindings[input]);
      postponed.push(...fresh);
      return false;
    };
    const down = { main: read("main"), other: read("other"), point: read("point") };
    const right = this.bindings.isPointerGame && tools.length > 0 ? this.tool : 127 * x;
    run.step(
      down.main,
      down.other,
      right,
      127 * y,
      Int16Array.from(down.point ? this.pointer : []),
    );
    const pressed = down.main && !this.#wasDown.main;
    [this.#wasDown, this.#justPressed] = [down, new Set(postponed)];
    return pressed;
  }
}
