// @ts-check
// Runs before a game that is being checked, and offers the checker `__oddforge.load` and
// `advance`. `crates/creative/html-check` joins this folder's files as they are, with no build step,
// so each import is one line and top-level names are unique across them.

import { watchCanvases } from "./canvases.js";
import { isIdle, realNow, settle, sleep, takeOverTime, turn } from "./clock.js";
import { devices, watchListeners } from "./listeners.js";
import { look, scrollToGame, visibleElements } from "./look.js";
import { dropHiddenFrames } from "./overdraw.js";
import { shutter, spareUnseenDraws } from "./shutter.js";

/** How long a page with no listener and no timer is given to grow one, in real milliseconds. */
const START_WITHIN = 1000;

let dialogs = "";
/** Where the page is scrolled to. Keys and drags that the game does not use would move it away.
 * @type {ScrollToOptions | undefined} */
let view;
/** The page of the game's own that it has asked to go to. */
let destination = "";

/** Dialogs are answered, and what would leave the page or seize the screen does nothing. */
function stayPut() {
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
    // The checker makes the move, so that it happens between two looks.
    if (url.startsWith(`${location.origin}/`)) destination = url;
  });
}

/** @type {(frames: number, isSeen: boolean) => Promise<void>} */
async function run(frames, isSeen) {
  await settle();
  for (let left = frames; left > 0 && !destination; left--) {
    shutter.open = isSeen && left === 1;
    await turn();
  }
  shutter.open = true;
  if (isSeen) await settle();
  if (view) scrollTo(view);
}

const oddforge = {
  /** Turns the clock a little, and says whether the game is now waiting for a player. */
  async load() {
    if (document.readyState !== "complete") {
      await Promise.race([new Promise((done) => addEventListener("load", done)), sleep(5000)]);
    }
    const listens = () => Object.values(devices(visibleElements())).includes(true);
    const deadline = realNow() + START_WITHIN;
    while (isIdle() && !listens() && realNow() < deadline) await sleep(10);
    view = undefined;
    await run(listens() ? 4 : 30, true);
    scrollToGame();
    view = { left: scrollX, top: scrollY, behavior: "instant" };
    return listens() || isIdle();
  },

  /** @type {(frames: number, isSeen: boolean, isNarrow: boolean) => Promise<object | null>} */
  async advance(frames, isSeen, isNarrow) {
    shutter.narrow = isNarrow;
    await run(frames, isSeen);
    return isSeen ? { ...look(dialogs), destination, webgl: shutter.isInUse } : null;
  },
};

// WebRTC makes its own sockets, which no other guard sees. A new frame would bring it back, so
// this part runs in each.
for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection"]) {
  Reflect.deleteProperty(window, name);
}
if (window === top) {
  takeOverTime();
  watchListeners();
  watchCanvases();
  dropHiddenFrames();
  spareUnseenDraws(WebGLRenderingContext.prototype);
  spareUnseenDraws(WebGL2RenderingContext.prototype);
  stayPut();
  Object.defineProperty(window, "__oddforge", { value: oddforge });
}
