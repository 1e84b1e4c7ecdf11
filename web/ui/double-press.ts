// Makes each press act once, on every button, link and form of a page. The second tap of a double
// tap is dropped, whatever it lands on. A pressed button also ignores presses until the engine has
// answered, which on a slow device takes longer than a double tap.

/** Two taps as close as this are a double tap. */
const [DOUBLE_MS, DOUBLE_PX] = [400, 32];
/** A button ignores presses for at least this long after a click or a tap. */
const MIN_HOLD_MS = 300;

/** Elements that act when pressed. Text, inputs and the map have their own double click. */
const ACTION_SELECTOR = "button, a, summary, [role=option], .button, [data-acts]";
/** Buttons that are meant to be pressed many times, such as Undo. */
const REPEATABLE_SELECTOR = "[data-repeats]";

let previousPress: MouseEvent | undefined;
let isTouch = false;
let isDropping = false;
const heldButtons = new WeakSet<Element>();

function closest({ target }: Event, selector: string): Element | null {
  return target instanceof Element ? target.closest(selector) : null;
}

function drop(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** A mouse's `detail` follows the system's double-click speed. Some phones count no taps. */
function isDoubleTap(first: MouseEvent, next: MouseEvent): boolean {
  const isNear = Math.hypot(next.clientX - first.clientX, next.clientY - first.clientY) < DOUBLE_PX;
  const isSoon = next.timeStamp - first.timeStamp < DOUBLE_MS;
  return isNear && (next.detail === 2 || (isSoon && (isTouch || next.detail > 2)));
}

function isWantedTwice(first: MouseEvent, next: MouseEvent): boolean {
  const repeater = closest(next, REPEATABLE_SELECTOR);
  if (repeater) return repeater === closest(first, REPEATABLE_SELECTOR);
  return first.target === next.target && !closest(next, ACTION_SELECTOR);
}

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Holds a button with `aria-disabled`, because `disabled` would lose the keyboard focus. */
async function hold(button: Element, minMs: number, untilIdle: () => Promise<unknown>) {
  heldButtons.add(button);
  button.setAttribute("aria-disabled", "true");
  await Promise.all([pause(minMs), untilIdle()]);
  button.removeAttribute("aria-disabled");
  heldButtons.delete(button);
}

/** `untilIdle` resolves once the work that a press began is done. */
export function preventDoublePresses(untilIdle: () => Promise<unknown>): void {
  const before = <Name extends keyof WindowEventMap>(
    name: Name,
    listener: (event: WindowEventMap[Name]) => void,
  ) => addEventListener(name, listener, { capture: true });

  before("pointerdown", ({ pointerType }) => {
    const wasTouch = isTouch;
    isTouch = pointerType !== "mouse";
    if (isTouch !== wasTouch) previousPress = undefined;
  });
  before("mousedown", (event) => {
    if (event.button !== 0) return;
    isDropping =
      previousPress !== undefined &&
      isDoubleTap(previousPress, event) &&
      !isWantedTwice(previousPress, event);
    if (isDropping) drop(event);
    else previousPress = event;
  });
  before("dblclick", (event) => isDropping && drop(event));
  before("click", (event) => {
    const isByPointer = event.detail > 0;
    const button = closest(event, `button:not(${REPEATABLE_SELECTOR})`);
    if ((isByPointer && isDropping) || (button && heldButtons.has(button))) drop(event);
    else if (button) hold(button, isByPointer ? MIN_HOLD_MS : 0, untilIdle);
  });
  // A key that is held down would press its button over and over.
  before("keydown", (event) => {
    isDropping = false;
    const isExempt = closest(event, `textarea, ${REPEATABLE_SELECTOR}`);
    if (event.repeat && event.key === "Enter" && !isExempt) drop(event);
  });
}
