// @ts-check
// Delivers a run's inputs as the events that a browser would send, with their default actions.
// Real events would each cost a round trip to the browser, and wait for a real frame.

import { clock, wrapMethod } from "./clock.js";

/** @typedef {[x: number, y: number]} Point */
/**
 * One field is set. `html_check::Input` describes them.
 * @typedef {Partial<Record<"key_down" | "key_up", string>
 *   & Record<"move" | "press" | "release" | "right_press" | "right_release" | "scroll", Point>
 *   & Record<"touch_start" | "touch_move" | "touch_end", Point>
 *   & Record<"fill", [Point, string]>>} Input
 */

/** The `key` and `keyCode` of each `code` that is no letter or digit, on a US keyboard.
 * @type {Record<string, [string, number]>} */
const KEYS = {
  Space: [" ", 32],
  Enter: ["Enter", 13],
  Escape: ["Escape", 27],
  Tab: ["Tab", 9],
  Backspace: ["Backspace", 8],
  ShiftLeft: ["Shift", 16],
  ShiftRight: ["Shift", 16],
  ControlLeft: ["Control", 17],
  ControlRight: ["Control", 17],
  AltLeft: ["Alt", 18],
  ArrowLeft: ["ArrowLeft", 37],
  ArrowUp: ["ArrowUp", 38],
  ArrowRight: ["ArrowRight", 39],
  ArrowDown: ["ArrowDown", 40],
  Semicolon: [";", 186],
  Equal: ["=", 187],
  Comma: [",", 188],
  Minus: ["-", 189],
  Period: [".", 190],
  Slash: ["/", 191],
  BracketLeft: ["[", 219],
  BracketRight: ["]", 221],
};
const DOUBLE_CLICK_FRAMES = 20;
const TYPED_IN = "textarea, input:is([type=text], [type=number], :not([type]))";
const BUBBLING = { bubbles: true, cancelable: true, composed: true, view: window };

/** @type {Set<string>} */
const keysDown = new Set();
/**
 * @type {{ at: Point, buttons: number, over?: Element, pressed?: Element, captor?: Element,
 *   pressedAt?: Point, skipsMouse?: boolean, clicked?: string, clickFrame: number }}
 */
const pointer = { at: [0, 0], buttons: 0, clickFrame: 0 };

const modifiers = () => ({
  shiftKey: keysDown.has("ShiftLeft") || keysDown.has("ShiftRight"),
  ctrlKey: keysDown.has("ControlLeft") || keysDown.has("ControlRight"),
});

/** The browser knows of no pointer, so it would refuse to capture one. */
export function allowCapture() {
  for (const name of ["setPointerCapture", "releasePointerCapture"]) {
    wrapMethod(Element.prototype, name, (call, element) => {
      if (!pointer.over) return call();
      pointer.captor = name === "setPointerCapture" ? element : undefined;
      return undefined;
    });
  }
}

/** @type {(field: Element, value: string, types: string[]) => void} */
function setValue(field, value, types) {
  // Through the prototype, since React ignores a value that it has seen being set.
  Reflect.set(Object.getPrototypeOf(field), "value", value, field);
  for (const type of types) field.dispatchEvent(new Event(type, { bubbles: true }));
}

/** @type {(code: string, isDown: boolean) => void} */
function sendKey(code, isDown) {
  const repeat = isDown && keysDown.has(code);
  keysDown[isDown ? "add" : "delete"](code);
  const letter = /^(?:Key|Digit|Numpad)(.)$/.exec(code)?.[1];
  const cased = modifiers().shiftKey ? letter : letter?.toLowerCase();
  const [key, keyCode] = KEYS[code] ?? [cased ?? code, letter?.charCodeAt(0) ?? 0];
  const focused = document.activeElement;
  const target = focused?.checkVisibility() ? focused : (document.body ?? document.documentElement);
  /** @type {(type: string, more?: KeyboardEventInit) => boolean} */
  const send = (type, more) =>
    target.dispatchEvent(
      new KeyboardEvent(type, { ...BUBBLING, ...modifiers(), code, key, keyCode, repeat, ...more }),
    );
  if (!send(isDown ? "keydown" : "keyup")) return;
  if (isDown && (key.length === 1 || key === "Enter")) {
    const charCode = key === "Enter" ? 13 : key.charCodeAt(0);
    if (!send("keypress", { keyCode: charCode, charCode })) return;
  }
  if (target instanceof HTMLButtonElement && key === (isDown ? "Enter" : " ")) target.click();
  if (!isDown || !target.matches(TYPED_IN)) return;
  const value = String(Reflect.get(target, "value"));
  if (key.length === 1) setValue(target, value + key, ["input"]);
  if (key === "Backspace") setValue(target, value.slice(0, -1), ["input"]);
  if (key === "Enter") target.closest("form")?.requestSubmit();
}

/** @type {(at: Point) => Element} */
function elementAt([x, y]) {
  let element = document.elementFromPoint(x, y) ?? document.documentElement;
  for (;;) {
    const inner = element.shadowRoot?.elementFromPoint(x, y);
    if (!inner || inner === element) return element;
    element = inner;
  }
}

/** @type {(target: Element, type: string, more?: PointerEventInit) => boolean} */
function sendPointer(target, type, more) {
  const [x, y] = pointer.at;
  const isPointer = type.startsWith("pointer");
  if (!isPointer && target.closest(":disabled")) return false;
  const event = new (isPointer ? PointerEvent : MouseEvent)(type, {
    ...BUBBLING,
    ...modifiers(),
    ...{ clientX: x, clientY: y, screenX: x, screenY: y, buttons: pointer.buttons },
    ...{ pointerId: 1, pointerType: "mouse", isPrimary: true },
    ...more,
  });
  return target.dispatchEvent(event);
}

/** @param {Point} at */
function pointTo(at) {
  const movement = { movementX: at[0] - pointer.at[0], movementY: at[1] - pointer.at[1] };
  pointer.at = at;
  const [left, target] = [pointer.over, pointer.captor ?? elementAt(at)];
  pointer.over = target;
  for (const device of left === target ? [] : ["pointer", "mouse"]) {
    if (left) sendPointer(left, `${device}out`, { relatedTarget: target });
    for (let it = left ?? null; it && !it.contains(target); it = it.parentElement) {
      sendPointer(it, `${device}leave`, { bubbles: false });
    }
    sendPointer(target, `${device}over`, { relatedTarget: left ?? null });
    /** @type {Element | null} */
    let entered = target;
    for (; entered && !entered.contains(left ?? null); entered = entered.parentElement) {
      sendPointer(entered, `${device}enter`, { bubbles: false });
    }
  }
  if (movement.movementX || movement.movementY) {
    sendPointer(target, "pointermove", { ...movement, button: -1 });
    if (!pointer.skipsMouse) sendPointer(target, "mousemove", movement);
  }
  return target;
}

/** @param {Element} target */
function focusOn(target) {
  const control = target.closest("button, input, select, textarea, a[href], [tabindex]");
  if (control instanceof HTMLElement) control.focus({ preventScroll: true });
  else if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/** @type {(at: Point, button: 0 | 2) => void} */
function pressAt(at, button) {
  const target = pointTo(at);
  Object.assign(pointer, { pressed: target, buttons: button || 1 });
  pointer.skipsMouse = !sendPointer(target, "pointerdown", { button });
  if (pointer.skipsMouse || sendPointer(target, "mousedown", { button, detail: 1 })) {
    focusOn(target);
  }
  if (button === 2) sendPointer(target, "contextmenu", { button });
}

/** @type {(at: Point, button: 0 | 2) => void} */
function releaseAt(at, button) {
  const [target, { pressed, skipsMouse }] = [pointTo(at), pointer];
  Object.assign(pointer, { buttons: 0, pressed: undefined, skipsMouse: false });
  sendPointer(target, "pointerup", { button });
  if (!skipsMouse) sendPointer(target, "mouseup", { button, detail: 1 });
  pointer.captor = undefined;
  let shared = pressed?.isConnected && button === 0 ? pressed : null;
  while (shared && !shared.contains(target)) shared = shared.parentElement;
  if (!shared) return;
  sendPointer(shared, "click", { detail: 1 });
  const isDouble =
    pointer.clicked === String(at) && clock.frame - pointer.clickFrame < DOUBLE_CLICK_FRAMES;
  if (isDouble) sendPointer(shared, "dblclick", { detail: 2 });
  [pointer.clicked, pointer.clickFrame] = [isDouble ? "" : String(at), clock.frame];
}

/** @type {(at: Point, phase: "start" | "move" | "end") => void} */
function touchAt(at, phase) {
  if (phase === "start") Object.assign(pointer, { pressed: elementAt(at), pressedAt: at });
  const target = pointer.pressed;
  if (!target) return;
  Object.assign(pointer, { at, over: target, buttons: Number(phase !== "end") });
  const type = { start: "pointerdown", move: "pointermove", end: "pointerup" }[phase];
  sendPointer(target, type, { pointerId: 2, pointerType: "touch" });
  const [clientX, clientY] = at;
  const [pageX, pageY] = [
    clientX + (visualViewport?.pageLeft ?? 0),
    clientY + (visualViewport?.pageTop ?? 0),
  ];
  const place = { clientX, clientY, pageX, pageY, screenX: clientX, screenY: clientY };
  const changedTouches = [new Touch({ identifier: 0, target, ...place })];
  const touches = phase === "end" ? [] : changedTouches;
  const lists = { touches, targetTouches: touches, changedTouches };
  const isLeft = target.dispatchEvent(new TouchEvent(`touch${phase}`, { ...BUBBLING, ...lists }));
  if (!isLeft) pointer.pressedAt = undefined;
  if (phase !== "end") return;
  Object.assign(pointer, { pressed: undefined, captor: undefined });
  // A tap that the game leaves to the browser becomes a click.
  if (String(pointer.pressedAt) !== String(at)) return;
  for (const after of ["mousemove", "mousedown", "mouseup", "click"]) sendPointer(target, after);
}

/** @type {(at: Point, value: string) => void} */
function fillAt(at, value) {
  const field = elementAt(at).closest("input:enabled, select:enabled, textarea:enabled");
  if (!field || field.matches("[type=file]")) return;
  focusOn(field);
  setValue(field, value, ["input", "change"]);
}

/** @param {Input} input */
export function deliver(input) {
  if (input.key_down) sendKey(input.key_down, true);
  if (input.key_up) sendKey(input.key_up, false);
  if (input.move) pointTo(input.move);
  if (input.press) pressAt(input.press, 0);
  if (input.release) releaseAt(input.release, 0);
  if (input.right_press) pressAt(input.right_press, 2);
  if (input.right_release) releaseAt(input.right_release, 2);
  if (input.touch_start) touchAt(input.touch_start, "start");
  if (input.touch_move) touchAt(input.touch_move, "move");
  if (input.touch_end) touchAt(input.touch_end, "end");
  if (input.fill) fillAt(...input.fill);
  if (input.scroll) scrollTo({ left: input.scroll[0], top: input.scroll[1], behavior: "instant" });
}
