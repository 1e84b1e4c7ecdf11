// One press does one thing, on every button, link and form of the app.
//
// The second tap of a double tap is dropped, whatever it lands on. And a button rests after a
// press until the screen shows what came of it, which on a slow device takes longer than that.

import { untilIdle } from "./engine/client.ts";

/** Two taps as close as this are a double tap. */
const [DOUBLE_MS, DOUBLE_PX] = [400, 32];
/** The least that a button rests after a click or a tap. */
const REST_MS = 300;

/** What acts when it is pressed. Text, boxes and the map have their own uses for a double click. */
const ACTS = "button, a, summary, [role=option], .button, [data-acts]";
/** What is meant to be pressed many times over, such as Undo. */
const REPEATS = "[data-repeats]";

let latest: MouseEvent | undefined;
let isTouch = false;
let isDropping = false;
const resting = new WeakSet<Element>();

function closest({ target }: Event, selector: string): Element | null {
  return target instanceof Element ? target.closest(selector) : null;
}

function drop(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** The system counts a mouse's clicks at its user's own pace. Not every phone counts taps. */
function follows(first: MouseEvent, next: MouseEvent): boolean {
  const isNear = Math.hypot(next.clientX - first.clientX, next.clientY - first.clientY) < DOUBLE_PX;
  const isSoon = next.timeStamp - first.timeStamp < DOUBLE_MS;
  return isNear && (next.detail === 2 || (isSoon && (isTouch || next.detail > 2)));
}

function isWantedTwice(first: MouseEvent, next: MouseEvent): boolean {
  const repeater = closest(next, REPEATS);
  if (repeater) return repeater === closest(first, REPEATS);
  return first.target === next.target && !closest(next, ACTS);
}

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** `disabled` would take the keyboard's focus away. */
async function rest(button: Element, leastMs: number): Promise<void> {
  resting.add(button);
  button.setAttribute("aria-disabled", "true");
  await Promise.all([pause(leastMs), untilIdle()]);
  button.removeAttribute("aria-disabled");
  resting.delete(button);
}

export function guardPresses(): void {
  const before = <Name extends keyof WindowEventMap>(
    name: Name,
    listener: (event: WindowEventMap[Name]) => void,
  ) => addEventListener(name, listener, { capture: true });

  before("pointerdown", ({ pointerType }) => {
    const wasTouch = isTouch;
    isTouch = pointerType !== "mouse";
    if (isTouch !== wasTouch) latest = undefined;
  });
  before("mousedown", (event) => {
    if (event.button !== 0) return;
    isDropping = latest !== undefined && follows(latest, event) && !isWantedTwice(latest, event);
    if (isDropping) drop(event);
    else latest = event;
  });
  before("dblclick", (event) => isDropping && drop(event));
  before("click", (event) => {
    const isPointed = event.detail > 0;
    const button = closest(event, `button:not(${REPEATS})`);
    if ((isPointed && isDropping) || (button && resting.has(button))) drop(event);
    else if (button) rest(button, isPointed ? REST_MS : 0);
  });
  // A key that is held down would press its button over and over.
  before("keydown", (event) => {
    isDropping = false;
    const isExempt = closest(event, `textarea, ${REPEATS}`);
    if (event.repeat && event.key === "Enter" && !isExempt) drop(event);
  });
}
