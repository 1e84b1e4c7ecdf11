// @ts-check
// Runs a player's script, and turns what it does with its `pad` into a run's inputs.
// docs/creative/players.md describes the pad.

import { mix, sketchOf } from "./canvases.js";
import { outsideGame } from "./clock.js";
import { visibleTexts } from "./texts.js";

/** @typedef {import("./inputs.js").Input} Input */
/**
 * @typedef {object} Terms
 * @property {number | null} shake seeds a hand that acts only every 2 to 4 frames
 * @property {string[]} ignored keys that do nothing for this player
 * @property {boolean} seesShapes
 */

const TAP_FRAMES = 2;
const MAX_INPUTS_PER_TURN = 16;

/**
 * `turn` gives the player's inputs for a frame of the run.
 * @type {{ turn?: (frame: number) => Input[], seesShapes: boolean, error: string | null }}
 */
export const player = { seesShapes: false, error: null };

function mainCanvas() {
  const area = (/** @type {HTMLCanvasElement} */ it) => it.clientWidth * it.clientHeight;
  return [...document.querySelectorAll("canvas")].sort((a, b) => area(b) - area(a))[0];
}

/** @type {(across: number, down: number) => import("./inputs.js").Point} */
function onStage(across, down) {
  if (!Number.isFinite(across + down)) throw new TypeError(`${across}, ${down} is not a point`);
  const whole = new DOMRect(0, 0, innerWidth, innerHeight);
  const { x, y, width, height } = mainCanvas()?.getBoundingClientRect() ?? whole;
  const within = (/** @type {number} */ share) => Math.max(0.002, Math.min(0.998, share));
  return [Math.round(x + width * within(across)), Math.round(y + height * within(down))];
}

function shapesOnStage() {
  const canvas = mainCanvas();
  if (!canvas) return [];
  const shapes = (sketchOf(canvas) ?? []).filter((it) => it.text === undefined);
  return shapes.map(({ x, y, width = 0, height = 0, colour }) => ({
    ...{ x: x / canvas.width, y: y / canvas.height },
    ...{ width: width / canvas.width, height: height / canvas.height, colour },
  }));
}

/** @type {(play: (pad: object) => void, terms: Terms) => void} */
export function hire(play, { shake, ignored, seesShapes }) {
  /** @type {Input[]} */
  let made = [];
  /** The frame at which each held key or the pointer is let go. @type {Map<string, number>} */
  const held = new Map();
  /** @type {import("./inputs.js").Point} */
  let at = [0, 0];
  let nextTurn = 0;

  /** @type {(code: string, until: number) => void} */
  const holdUntil = (code, until) => {
    const isDown = until > pad.frame;
    if (isDown !== held.has(code) && !ignored.includes(code)) {
      if (code === "pointer") made.push(isDown ? { press: at } : { release: at });
      else made.push(isDown ? { key_down: code } : { key_up: code });
    }
    if (isDown) held.set(code, until);
    else held.delete(code);
  };
  /** @type {(code: string) => string} */
  const key = (code) => {
    if (/^[A-Z][A-Za-z0-9]{1,19}$/.test(code)) return code;
    throw new TypeError(`"${code}" is not a key's code, such as "Space" or "KeyA"`);
  };
  /** @type {(across: number, down: number) => void} */
  const aim = (across, down) => {
    const to = onStage(across, down);
    if (String(to) !== String(at)) made.push({ move: to });
    at = to;
  };
  const pad = {
    frame: 0,
    /** @type {(code: string, ...isDown: unknown[]) => void} */
    hold: (code, ...given) => holdUntil(key(code), given.length === 0 || given[0] ? Infinity : 0),
    /** @type {(code: string) => void} */
    tap(code) {
      if (!held.has(key(code))) holdUntil(code, pad.frame + TAP_FRAMES);
    },
    /** @type {(across: number, down: number, isDown?: unknown) => void} */
    point(across, down, isDown) {
      aim(across, down);
      holdUntil("pointer", isDown ? Infinity : 0);
    },
    /** @type {(across: number, down: number) => void} */
    click(across, down) {
      if (held.has("pointer")) return;
      aim(across, down);
      holdUntil("pointer", pad.frame + TAP_FRAMES);
    },
    get texts() {
      return visibleTexts();
    },
    get shapes() {
      return shapesOnStage();
    },
  };

  player.seesShapes = seesShapes;
  player.turn = (frame) => {
    [made, pad.frame] = [[], frame];
    if (frame >= nextTurn) {
      const luck = mix(mix(Math.imul(shake ?? 0, 0x9e3779b9), frame), frame) >>> 8;
      nextTurn = frame + (shake === null ? 1 : 2 + (luck % 3));
      try {
        outsideGame(() => play(pad));
      } catch (error) {
        player.error ??= error instanceof Error ? String(error.stack) : String(error);
      }
    }
    // Taps end after the player's turn, so that a key is seen to be up before it is tapped again.
    for (const [code, until] of held) if (until <= frame) holdUntil(code, 0);
    return made.slice(0, MAX_INPUTS_PER_TURN);
  };
}
