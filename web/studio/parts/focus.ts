// Keeps the keyboard's place when the control that had the focus is taken off the page.

/** The focus goes to the element marked `data-takes-focus`, as soon as the screen has one. */
export function keepFocus(): void {
  let focused: EventTarget | null = null;
  addEventListener("focusin", ({ target }) => {
    focused = target;
  });
  new MutationObserver(() => {
    const isLost = focused instanceof Element && !focused.isConnected;
    if (!isLost || document.activeElement !== document.body) return;
    document.querySelector<HTMLElement>("[data-takes-focus]")?.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}
