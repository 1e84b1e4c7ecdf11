// @ts-check
// Spares the browser from rasterising 2D frames that are painted over before anyone sees them.
// It queues a canvas's drawing until the pixels are wanted, and drops the queue when the canvas is
// cleared, but not when it is filled. So a fill that hides everything is made a clear as well.

import { clock, wrapMethod } from "./clock.js";

/** A backdrop comes early in its frame, and testing every fill would cost more than it saves. */
const FIRST_FILLS = 4;

/** Whether all the stops of a gradient are opaque. @type {WeakMap<object, boolean>} */
const gradients = new WeakMap();
/** @type {WeakMap<object, { frame: number, count: number }>} */
const fills = new WeakMap();

/** A colour in one of these forms has no alpha. Any other is taken to have some. */
const SOLID = /^(#\w{3}|#\w{6}|(?!transparent)[a-z]+|(rgb|hsl)\([^,/]*(,[^,/]*,[^,/]*)?\))$/i;

/** @param {CanvasRenderingContext2D} pen */
function isOpaque({ fillStyle, globalAlpha, globalCompositeOperation, filter }) {
  const isSolid = typeof fillStyle === "string" ? SOLID.test(fillStyle) : gradients.get(fillStyle);
  const isPlain = globalCompositeOperation === "source-over" && filter === "none";
  return isSolid && isPlain && globalAlpha === 1;
}

/** To within a pixel, which a scaled canvas loses to rounding.
 * @type {(pen: CanvasRenderingContext2D, rectangle: number[]) => boolean} */
function covers(pen, [x = 0, y = 0, width = 0, height = 0]) {
  const { a, b, c, d, e, f } = pen.getTransform();
  /** @type {(from: number, length: number, whole: number) => boolean} */
  const spans = (from, length, whole) => from < 1 && from + length > whole - 1;
  const across = spans(a * x + e, a * width, pen.canvas.width);
  return b === 0 && c === 0 && across && spans(d * y + f, d * height, pen.canvas.height);
}

export function dropHiddenFrames() {
  wrapMethod(CanvasGradient.prototype, "addColorStop", (call, gradient, [, colour]) => {
    gradients.set(gradient, gradients.get(gradient) !== false && SOLID.test(String(colour)));
    return call();
  });
  wrapMethod(CanvasRenderingContext2D.prototype, "fillRect", (call, pen, given) => {
    let made = fills.get(pen);
    if (made?.frame !== clock.frame) {
      made = { frame: clock.frame, count: 0 };
      fills.set(pen, made);
    }
    if (made.count++ < FIRST_FILLS && covers(pen, given.map(Number)) && isOpaque(pen)) {
      pen.save();
      pen.resetTransform();
      pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
      pen.restore();
    }
    return call();
  });
}
