// @ts-check
// Skips WebGL draws that would be drawn over before the next snapshot, since software WebGL is
// slow.

import { clock, wrapMethod } from "./clock.js";

/** A buffer of up to this many pixels may hold physics or collisions, and is always drawn. */
const MAX_DATA_BUFFER_PIXELS = 256 * 256;
/** The share of a picture's width and height that is drawn when it is cropped. */
const CROPPED_SHARE = 0.25;
const PAINTING = [
  ...["clear", "drawArrays", "drawElements"],
  ...["drawArraysInstanced", "drawElementsInstanced", "drawRangeElements"],
];

/**
 * Drawing `isOn` for the frames that a snapshot sees, and `isCropped` if even those cost too much.
 * `isInUse` is set once the game has drawn with WebGL. In a run that `isUnseen`, the screen is
 * never drawn.
 */
export const webglDrawing = { isOn: true, isCropped: false, isInUse: false, isUnseen: false };

/** @typedef {[x: number, y: number, width: number, height: number]} Box */

/** @type {(gl: WebGLRenderingContext, viewport: Box, paint: () => unknown) => void} */
function paintMiddle(gl, [x, y, width, height], paint) {
  if (gl.isEnabled(gl.SCISSOR_TEST)) return void paint();
  /** @type {Box} */
  const own = gl.getParameter(gl.SCISSOR_BOX);
  const margin = (1 - CROPPED_SHARE) / 2;
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(
    x + width * margin,
    y + height * margin,
    width * CROPPED_SHARE,
    height * CROPPED_SHARE,
  );
  paint();
  gl.scissor(own[0], own[1], own[2], own[3]);
  gl.disable(gl.SCISSOR_TEST);
}

/** @param {WebGLRenderingContext} prototype */
export function skipUnseenDraws(prototype) {
  /** For the screen and each buffer, the frames in a row that have drawn to it.
   * @type {WeakMap<object, { since: number, last: number }>} */
  const streaks = new WeakMap();
  /**
   * The framebuffer that each context draws to.
   * @type {WeakMap<object, object>}
   */
  const targets = new WeakMap();
  /** @type {WeakMap<object, Box>} */
  const viewports = new WeakMap();
  wrapMethod(prototype, "bindFramebuffer", (call, gl, [, buffer]) => {
    targets.set(gl, buffer ?? gl);
    return call();
  });
  wrapMethod(prototype, "viewport", (call, gl, [x, y, width, height]) => {
    viewports.set(gl, [Number(x), Number(y), Number(width), Number(height)]);
    return call();
  });
  /**
   * The programs that have already had a one-pixel draw.
   * @type {WeakSet<object>}
   */
  const warmedUp = new WeakSet();
  /**
   * Whether a one-pixel draw is a program's first. Games make one only to compile its shader, which
   * can take seconds.
   * @type {(gl: WebGLRenderingContext) => boolean}
   */
  const isWarmUp = (gl) => {
    const program = gl.getParameter(gl.CURRENT_PROGRAM);
    return program && !warmedUp.has(program) && Boolean(warmedUp.add(program));
  };
  for (const name of PAINTING) {
    wrapMethod(prototype, name, (call, gl) => {
      webglDrawing.isInUse = true;
      const target = targets.get(gl) ?? gl;
      if (target === gl && webglDrawing.isUnseen) return undefined;
      const viewport = viewports.get(gl) ?? [0, 0, gl.canvas.width, gl.canvas.height];
      const pixels = viewport[2] * viewport[3];
      if (pixels === 1 && name !== "clear" && isWarmUp(gl)) return undefined;
      if (target !== gl && pixels <= MAX_DATA_BUFFER_PIXELS) return call();
      const streak = streaks.get(target) ?? { since: clock.frame, last: clock.frame };
      if (streak.last < clock.frame - 1) streak.since = clock.frame;
      streak.last = clock.frame;
      streaks.set(target, streak);
      // A game that has not been drawing on every frame may not draw again.
      if (clock.frame - streak.since < 2) return call();
      if (!webglDrawing.isOn) return undefined;
      return webglDrawing.isCropped ? paintMiddle(gl, viewport, call) : call();
    });
  }
}
