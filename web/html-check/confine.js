// @ts-check
// Answers dialogs, and disables whatever would leave the page or take over the screen.

/**
 * `dialogs` is the end of what `alert` and its like have said, of which the `latest` has not been
 * read yet. `destination` is the address, within the game, that the page has asked to go to.
 */
export const requests = { dialogs: "", latest: "", destination: "" };

export function confinePage() {
  /** @type {(answer: unknown) => (text?: string, offered?: string) => unknown} */
  const dialog = (answer) => (text, offered) => {
    requests.latest = String(text);
    requests.dialogs = (requests.dialogs + text).slice(-1000);
    return offered ?? answer;
  };
  const nothing = () => {};
  Object.assign(window, {
    alert: dialog(undefined),
    confirm: dialog(true),
    prompt: dialog("3"),
    open: () => null,
    print: nothing,
    close: nothing,
  });
  // The browser would refuse these, since no person has asked for them.
  const granted = () => Promise.resolve();
  Object.assign(Element.prototype, { requestFullscreen: granted, requestPointerLock: granted });
  Object.assign(Document.prototype, { exitFullscreen: granted });
  Object.assign(Clipboard.prototype, { writeText: granted, write: granted });
  Object.assign(ScreenOrientation.prototype, { lock: granted });
  Object.assign(console, { log: nothing, info: nothing, debug: nothing, warn: nothing });

  /** @type {EventTarget | undefined} */
  const navigation = Reflect.get(window, "navigation");
  navigation?.addEventListener("navigate", (event) => {
    /** @type {{ url: string, sameDocument: boolean }} */
    const { url, sameDocument } = Reflect.get(event, "destination");
    if (sameDocument) return;
    event.preventDefault();
    // The Rust side does the navigation, so that it happens between two frames.
    if (url.startsWith(`${location.origin}/`)) requests.destination = url;
  });
}
