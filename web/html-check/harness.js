// @ts-check
// Runs before a game that is being checked, and offers the checker `__oddforge.load` and
// `advance`. `crates/creative/html-check` joins this folder's files as they are, with no build step,
// so each import is one line and top-level names are unique across them.

import { watchCanvases } from "./canvases.js";
import { isIdle, realNow, runFrame, sleep, takeOverTime, waitForLoads } from "./clock.js";
import { devices, watchListeners } from "./listeners.js";
import { dropHiddenFrames } from "./overdraw.js";
import { scrollToGame, takeSnapshot, visibleElements } from "./snapshot.js";
import { skipUnseenDraws, webglDrawing } from "./webgl.js";

/** How long to wait for a page to add its first listener or timer, in real milliseconds. */
const MAX_START_WAIT_MS = 1000;

let dialogs = "";
/**
 * The scroll position that shows the game. It is restored after each step, since keys and drags
 * that the game does not use would scroll the page.
 * @type {ScrollToOptions | undefined}
 */
let view;
/** The address, within the game, that the page has asked to go to. */
let destination = "";

/** Answers dialogs, and disables whatever would leave the page or take over the screen. */
function confinePage() {
  /** @type {(answer: unknown) => (text?: string, offered?: string) => unknown} */
  const dialog = (answer) => (text, offered) => {
    dialogs = (dialogs + text).slice(-1000);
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
  const granted = () => Promise.resolve();
  Object.assign(Element.prototype, { requestFullscreen: granted, requestPointerLock: granted });
  Object.assign(console, { log: nothing, info: nothing, debug: nothing, warn: nothing });

  /** @type {EventTarget | undefined} */
  const navigation = Reflect.get(window, "navigation");
  navigation?.addEventListener("navigate", (event) => {
    /** @type {{ url: string, sameDocument: boolean }} */
    const { url, sameDocument } = Reflect.get(event, "destination");
    if (sameDocument) return;
    event.preventDefault();
    // The Rust side does the navigation, so that it happens between two snapshots.
    if (url.startsWith(`${location.origin}/`)) destination = url;
  });
}

/** @type {(frames: number, isSeen: boolean) => Promise<void>} */
async function run(frames, takesSnapshot) {
  await waitForLoads();
  for (let left = frames; left > 0 && !destination; left--) {
    webglDrawing.isOn = takesSnapshot && left === 1;
    await runFrame();
  }
  webglDrawing.isOn = true;
  if (takesSnapshot) await waitForLoads();
  if (view) scrollTo(view);
}

const oddforge = {
  /** Runs a few frames, and says whether the game is now waiting for a player. */
  async load() {
    if (document.readyState !== "complete") {
      await Promise.race([new Promise((done) => addEventListener("load", done)), sleep(5000)]);
    }
    const listens = () => Object.values(devices(visibleElements())).includes(true);
    const deadline = realNow() + MAX_START_WAIT_MS;
    while (isIdle() && !listens() && realNow() < deadline) await sleep(10);
    view = undefined;
    await run(listens() ? 4 : 30, true);
    scrollToGame();
    view = { left: scrollX, top: scrollY, behavior: "instant" };
    return listens() || isIdle();
  },

  /** @type {(frames: number, isSeen: boolean, isNarrow: boolean) => Promise<object | null>} */
  async advance(frames, takesSnapshot, isCropped) {
    webglDrawing.isCropped = isCropped;
    await run(frames, takesSnapshot);
    return takesSnapshot
      ? { ...takeSnapshot(dialogs), destination, webgl: webglDrawing.isInUse }
      : null;
  },
};

// WebRTC opens its own sockets, which no other guard sees. It is removed in every frame, since a
// new iframe would bring it back.
for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection"]) {
  Reflect.deleteProperty(window, name);
}
if (window === top) {
  takeOverTime();
  watchListeners();
  watchCanvases();
  dropHiddenFrames();
  skipUnseenDraws(WebGLRenderingContext.prototype);
  skipUnseenDraws(WebGL2RenderingContext.prototype);
  confinePage();
  Object.defineProperty(window, "__oddforge", { value: oddforge });
}
