// @ts-check
// Software WebGL is slow, so what would only be drawn over before anyone looks is left out.

import { around, clock } from "./clock.js";

/** A buffer of up to this many pixels may hold physics or collisions, and is always drawn. */
const LARGEST_WORKINGS = 256 * 256;
/** The share of a picture's width and height that a narrow shutter lets through. */
const NARROW = 0.25;
const PAINTING = [
  ...["clear", "drawArrays", "drawElements"],
  ...["drawArraysInstanced", "drawElementsInstanced", "drawRangeElements"],
];

/** It is open for the frames that are seen, and narrow if even those cost too much. */
export const shutter = { open: true, narrow: false, isInUse: false };

/** @typedef {[x: number, y: number, width: number, height: number]} Box */

/** @type {(gl: WebGLRenderingContext, viewport: Box, paint: () => unknown) => void} */
function paintMiddle(gl, [x, y, width, height], paint) {
  if (gl.isEnabled(gl.SCISSOR_TEST)) return void paint();
  /** @type {Box} */
  const own = gl.getParameter(gl.SCISSOR_BOX);
  const margin = (1 - NARROW) / 2;
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(x + width * margin, y + height * margin, width * NARROW, height * NARROW);
  paint();
  gl.scissor(own[0], own[1], own[2], own[3]);
  gl.disable(gl.SCISSOR_TEST);
}

/** @param {WebGLRenderingContext} prototype */
export function spareUnseenDraws(prototype) {
  /** For the screen and each buffer, the frames in a row that have drawn to it.
   * @type {WeakMap<object, { since: number, last: number }>} */
  const streaks = new WeakMap();
  /** By context. @type {WeakMap<object, object>} */
  const targets = new WeakMap();
  /** @type {WeakMap<object, Box>} */
  const viewports = new WeakMap();
  around(prototype, "bindFramebuffer", (call, gl, [, buffer]) => {
    targets.set(gl, buffer ?? gl);
    return call();
  });
  around(prototype, "viewport", (call, gl, [x, y, width, height]) => {
    viewports.set(gl, [Number(x), Number(y), Number(width), Number(height)]);
    return call();
  });
  /** Programs that have been given one pixel to draw. @type {WeakSet<object>} */
  const proven = new WeakSet();
  /** A first draw of one pixel is there to have its shader compiled, which can take seconds.
   * @type {(gl: WebGLRenderingContext) => boolean} */
  const isWarmUp = (gl) => {
    const program = gl.getParameter(gl.CURRENT_PROGRAM);
    return program && !proven.has(program) && Boolean(proven.add(program));
  };
  for (const name of PAINTING) {
    around(prototype, name, (call, gl) => {
      shutter.isInUse = true;
      const target = targets.get(gl) ?? gl;
      const viewport = viewports.get(gl) ?? [0, 0, gl.canvas.width, gl.canvas.height];
      const pixels = viewport[2] * viewport[3];
      if (pixels === 1 && name !== "clear" && isWarmUp(gl)) return undefined;
      if (target !== gl && pixels <= LARGEST_WORKINGS) return call();
      const streak = streaks.get(target) ?? { since: clock.frame, last: clock.frame };
      if (streak.last < clock.frame - 1) streak.since = clock.frame;
      streak.last = clock.frame;
      streaks.set(target, streak);
      // A game that has not been drawing on every frame may not draw again.
      if (clock.frame - streak.since < 2) return call();
      if (!shutter.open) return undefined;
      return shutter.narrow ? paintMiddle(gl, viewport, call) : call();
    });
  }
}
