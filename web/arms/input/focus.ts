// Moves the focus by direction, for a gamepad.

const CONTROLS = "button:enabled, input:enabled, select:enabled, a[href], summary";

/** One of `x` and `y` is ±1, and the other 0. Sideways, a slider or a list changes its value. */
export function moveFocus(x: number, y: number): void {
  const scope = document.querySelector("dialog[open]") ?? document;
  const controls = [...scope.querySelectorAll<HTMLElement>(CONTROLS)].filter(
    (control) => control.getClientRects().length > 0 && !control.closest("[inert]"),
  );
  const current = controls.find((control) => control === document.activeElement);
  if (!current) {
    controls[0]?.focus();
    return;
  }
  if (x !== 0 && adjust(current, x)) return;

  const from = centre(current);
  let best = { control: current, cost: Infinity };
  for (const control of controls) {
    const to = centre(control);
    const ahead = (to.x - from.x) * x + (to.y - from.y) * y;
    const aside = Math.abs((to.x - from.x) * y + (to.y - from.y) * x);
    const cost = ahead + aside * (x === 0 ? 0.6 : 4);
    if (ahead > 8 && cost < best.cost) best = { control, cost };
  }
  best.control.focus();
}

export function activate(): void {
  if (document.activeElement instanceof HTMLElement) document.activeElement.click();
}

function adjust(control: HTMLElement, step: number): boolean {
  if (control instanceof HTMLInputElement && control.type === "range") {
    control.stepUp(step);
  } else if (control instanceof HTMLSelectElement) {
    control.selectedIndex = (control.selectedIndex + step + control.length) % control.length;
  } else {
    return false;
  }
  control.dispatchEvent(new Event("input", { bubbles: true }));
  return true;
}

function centre(control: Element): { x: number; y: number } {
  const { x, y, width, height } = control.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
