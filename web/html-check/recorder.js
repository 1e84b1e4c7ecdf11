// @ts-check
// Runs a game in the studio's frame under the check's clock, at its real speed, and tells the studio
// each input. The game gets no real event, only what a replay will deliver, so the two agree.

import { clock, flush, realFrame, realNow, runFrame, takeOverTime, waitForLoads } from "./clock.js";
import { confinePage } from "./confine.js";
import { allowCapture, deliver } from "./inputs.js";
import { muteSound } from "./sound.js";

/** @typedef {import("./inputs.js").Input} Input */

const RECORDED_FRAME_MS = 1000 / 60;
/** A machine that falls further behind than this plays in slow motion. */
const MAX_FRAMES_AT_ONCE = 4;
/** Controls that only the browser can work. Their new values are recorded in place of the input. */
const BROWSER_CONTROLS = "select, input:is([type=range], [type=color], [type=date])";
const HIDDEN_EVENTS = `keydown keyup keypress pointerdown pointerup pointermove pointercancel
  pointerover pointerout pointerenter pointerleave mousedown mouseup mousemove mouseover mouseout
  mouseenter mouseleave click auxclick dblclick contextmenu touchstart touchmove touchend touchcancel
  wheel resize visibilitychange`;

/** @type {Input[]} */
const pending = [];
/** @type {Set<string>} */
const heldKeys = new Set();

/** Of several moves within one frame, only the last is kept. @param {Input} input */
function queue(input) {
  const last = pending.at(-1);
  if ((input.move && last?.move) || (input.touch_move && last?.touch_move)) pending.pop();
  pending.push(input);
}

/** @param {PointerEvent} event */
function queuePointer({ type, pointerType, button, clientX, clientY }) {
  const phase = type === "pointerdown" ? 0 : type === "pointermove" ? 1 : 2;
  const mouse =
    button === 2 ? ["right_press", "move", "right_release"] : ["press", "move", "release"];
  const names = pointerType === "touch" ? ["touch_start", "touch_move", "touch_end"] : mouse;
  queue({ [String(names[phase])]: [Math.round(clientX), Math.round(clientY)] });
}

/** @param {Event} event */
function intercept(event) {
  if (!event.isTrusted) return;
  event.stopImmediatePropagation();
  const { type, target } = event;
  // Tab must still lead out of the frame, and the browser's own shortcuts must still work.
  if (event instanceof KeyboardEvent && (event.key === "Tab" || event.metaKey)) return;
  if (target instanceof Element && target.closest(BROWSER_CONTROLS)) return;
  if (type === "pointerdown") focus();
  if (type !== "wheel" && event.cancelable) event.preventDefault();
  if (event instanceof KeyboardEvent && type !== "keypress" && event.code) {
    heldKeys[type === "keydown" ? "add" : "delete"](event.code);
    queue(type === "keydown" ? { key_down: event.code } : { key_up: event.code });
  }
  const isRecorded = /^pointer(down|move|up|cancel)$/.test(type);
  if (isRecorded && event instanceof PointerEvent && event.isPrimary) queuePointer(event);
}

/** @param {Event} event */
function interceptValue(event) {
  const { target, type } = event;
  if (!(event.isTrusted && target instanceof Element && target.matches(BROWSER_CONTROLS))) return;
  event.stopImmediatePropagation();
  const { x, y, width, height } = target.getBoundingClientRect();
  const [across, down] = [Math.round(x + width / 2), Math.round(y + height / 2)];
  if (type === "input") queue({ fill: [[across, down], String(Reflect.get(target, "value"))] });
}

/** A replay never loses the focus, so the game must not pause for that. @param {Event} event */
function interceptFocus(event) {
  if (event.target !== window) return;
  event.stopImmediatePropagation();
  for (const code of heldKeys) queue({ key_up: code });
  heldKeys.clear();
}

async function recordForEver() {
  // The same waits as before a replay's first frame.
  await waitForLoads();
  await new Promise(realFrame);
  await waitForLoads();
  parent.postMessage({ recorder: "began", window: [innerWidth, innerHeight] }, "*");
  for (let due = realNow(); ; await new Promise(realFrame)) {
    const inputs = [];
    due = Math.max(due, realNow() - MAX_FRAMES_AT_ONCE * RECORDED_FRAME_MS);
    for (const now = realNow(); due <= now; due += RECORDED_FRAME_MS) {
      for (const input of pending.splice(0)) {
        inputs.push([clock.frame, input]);
        deliver(input);
        await flush();
      }
      await runFrame();
    }
    parent.postMessage({ recorder: "played", frames: clock.frame, inputs }, "*");
  }
}

const FIRST = { capture: true, passive: false };
for (const type of HIDDEN_EVENTS.split(/\s+/)) addEventListener(type, intercept, FIRST);
for (const type of ["input", "change"]) addEventListener(type, interceptValue, FIRST);
for (const type of ["blur", "focus"]) addEventListener(type, interceptFocus, FIRST);
document.addEventListener("scroll", () => {
  queue({ scroll: [Math.round(scrollX), Math.round(scrollY)] });
});
// The check's window has one pixel to a point, and no scroll bars.
Object.defineProperty(window, "devicePixelRatio", { value: 1 });
document.documentElement.style.scrollbarWidth = "none";
takeOverTime();
muteSound();
allowCapture();
confinePage();
addEventListener("load", recordForEver, { once: true });
