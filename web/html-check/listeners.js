// @ts-check
// Tracks which input devices the game listens to, and how many input events have reached its
// listeners.

import { wrapMethod } from "./clock.js";

/** @type {Record<"keys" | "mouse" | "touch", string[]>} */
const DEVICES = {
  keys: ["keydown", "keyup", "keypress", "input", "change", "submit"],
  mouse: [
    ...["click", "dblclick", "contextmenu", "mousedown", "mouseup", "mousemove", "mouseover"],
    ...["pointerdown", "pointerup", "pointermove", "dragstart", "change", "submit"],
  ],
  touch: ["touchstart", "touchmove", "touchend"],
};

/** @type {WeakMap<EventTarget, Set<string>>} */
const added = new WeakMap();
const addListener = EventTarget.prototype.addEventListener;

export const inputs = { received: 0 };

/** @type {(target: EventTarget, type: string) => boolean} */
const listensTo = (target, type) =>
  Boolean(added.get(target)?.has(type) || Reflect.get(target, `on${type}`));

/** @type {(element: Element) => boolean} */
export const isPressable = (element) =>
  [...DEVICES.mouse, ...DEVICES.touch].some((type) => listensTo(element, type));

/** @type {(event: Event) => void} */
function countInput(event) {
  if (event.composedPath().some((target) => listensTo(target, event.type))) inputs.received++;
}

export function watchListeners() {
  wrapMethod(EventTarget.prototype, "addEventListener", (call, receiver, [type]) => {
    const target = receiver ?? window;
    added.set(target, (added.get(target) ?? new Set()).add(String(type)));
    return call();
  });
}

/** @param {Element[]} elements */
export function devices(elements) {
  // `document.open` removes every listener, and adding one twice does nothing.
  for (const type of Object.values(DEVICES).flat())
    addListener.call(window, type, countInput, true);
  const targets = [window, document, document.documentElement, ...elements];
  /** @type {(types: string[]) => boolean} */
  const any = (types) => targets.some((it) => it && types.some((type) => listensTo(it, type)));
  return { keys: any(DEVICES.keys), mouse: any(DEVICES.mouse), touch: any(DEVICES.touch) };
}
