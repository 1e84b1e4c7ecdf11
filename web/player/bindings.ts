// Decides which keys, touches and on-screen buttons give each input that a game's rules read.

import type { Cartridge } from "../generated/types/evolve/Cartridge.ts";

/** An on-screen button. Its name is also the code that it sends. */
export type PadButton = "left" | "right" | "up" | "down" | "other" | "main";
export type Directions = Record<"left" | "right" | "up" | "down", string[]>;

/**
 * The codes that give each input. Besides keys and on-screen buttons, there are `Stage` (a finger or
 * the left mouse button on the game), `Beside` (the same, outside it), `Click` and `RightClick`.
 */
export interface Bindings {
  main: string[];
  other: string[];
  /** These hold the pointer down. Empty if the game has no use for it. */
  point: string[];
  steer: Directions;
  /** These move the pointer. */
  aim: Directions;
  buttons: PadButton[];
  /** Whether the pointer is the game's chief control, as it is for drawing and building. */
  isPointerGame: boolean;
}

function directions(left: string, right: string, up: string, down: string): Directions {
  return { left: [left], right: [right], up: [up], down: [down] };
}

function joined(...all: Directions[]): Directions {
  const of = (way: keyof Directions) => all.flatMap((it) => it[way]);
  return { left: of("left"), right: of("right"), up: of("up"), down: of("down") };
}

const ARROWS = directions("ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown");
const WASD = directions("KeyA", "KeyD", "KeyW", "KeyS");
const IJKL = directions("KeyJ", "KeyL", "KeyI", "KeyK");
const PAD = directions("left", "right", "up", "down");

function when<T>(condition: boolean, ...items: T[]): T[] {
  return condition ? items : [];
}

export function bindingsOf(game: Pick<Cartridge, "controls" | "inputs" | "tools">): Bindings {
  const { controls: scheme, inputs, tools } = game;
  const isPointerGame = scheme === "point" || scheme === "draw";
  const points = isPointerGame || inputs.pointer;
  // With tools, the engine reads the sideways steering as the choice of tool.
  const steersX = inputs.steer_x && !(isPointerGame && tools.length > 0);
  const fingerSteers = scheme === "slide" || scheme === "steer";
  const readsMain = inputs.main || inputs.hold;
  const buttons = [
    ...when<PadButton>(steersX && !fingerSteers, "left", "right"),
    ...when<PadButton>(inputs.steer_y && !fingerSteers, "up", "down"),
    ...when<PadButton>(inputs.second, "other"),
    ...when<PadButton>(readsMain && (scheme !== "tap" || points), "main"),
  ];
  const other = ["KeyX", "ShiftLeft", "ShiftRight", "other", ...when(inputs.second, "RightClick")];
  if (isPointerGame) {
    const steers = steersX || inputs.steer_y;
    return {
      main: ["Enter", "main"],
      other,
      point: ["Space", "Stage"],
      steer: steers ? joined(WASD, PAD) : joined(),
      aim: steers ? ARROWS : joined(ARROWS, WASD),
      buttons,
      isPointerGame,
    };
  }
  const jumps = !fingerSteers && !inputs.steer_y;
  return {
    main: [
      ...["Space", "Enter", "main"],
      ...when(jumps, ...ARROWS.up, ...WASD.up),
      ...when(!fingerSteers, "Beside"),
      ...when(!fingerSteers && !points, "Stage"),
      // A mouse slides without a click, so its click is free.
      ...when(scheme === "slide" && !points, "Click"),
    ],
    other: [...other, ...when(jumps && scheme === "walk", ...ARROWS.down, ...WASD.down)],
    point: when(points, "KeyE", "Stage"),
    steer: joined(ARROWS, WASD, PAD),
    aim: points ? IJKL : joined(),
    buttons,
    isPointerGame,
  };
}
