// @ts-check
// Runs before a game that is being checked, and offers the checker `__oddforge`.
// `crates/creative/html-check` joins this folder's files as they are, with no build step, so each
// import is one line and top-level names are unique across them.

import { watchCanvases } from "./canvases.js";
import {
  isIdle,
  realFrame,
  realNow,
  runFrame,
  setSeed,
  sleep,
  takeOverTime,
  waitForLoads,
} from "./clock.js";
import { confinePage, requests } from "./confine.js";
import { allowCapture } from "./inputs.js";
import { devices, watchListeners } from "./listeners.js";
import { dropHiddenFrames } from "./overdraw.js";
import { hire } from "./player.js";
import { playOn, prepareReplay } from "./replay.js";
import { scrollOfGame, takeSnapshot, visibleElements } from "./snapshot.js";
import { muteSound } from "./sound.js";
import { takeTallies, tally } from "./tallies.js";
import { skipUnseenDraws, webglDrawing } from "./webgl.js";

/** How long to wait for a page to add its first listener or timer, in real milliseconds. */
const MAX_START_WAIT_MS = 1000;

/**
 * The scroll position that shows the game. It is restored after each step, since keys and drags
 * that the game does not use would scroll the page.
 * @type {ScrollToOptions | undefined}
 */
let view;

const listens = () => Object.values(devices(visibleElements())).includes(true);

async function waitForPage() {
  if (document.readyState !== "complete") {
    await Promise.race([new Promise((done) => addEventListener("load", done)), sleep(5000)]);
  }
  const deadline = realNow() + MAX_START_WAIT_MS;
  while (isIdle() && !listens() && realNow() < deadline) await sleep(10);
}

/** @param {boolean} hasPixels */
const snapshot = (hasPixels) => ({
  ...takeSnapshot(requests.dialogs, hasPixels),
  destination: requests.destination,
  webgl: webglDrawing.isInUse,
});

/** @type {(frames: number, isSeen: boolean) => Promise<void>} */
async function run(frames, takesSnapshot) {
  await waitForLoads();
  for (let left = frames; left > 0 && !requests.destination; left--) {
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
    await waitForPage();
    view = undefined;
    await run(listens() ? 4 : 30, true);
    view = { left: 0, top: scrollOfGame(visibleElements()), behavior: "instant" };
    return listens() || isIdle();
  },

  /** @type {(frames: number, isSeen: boolean, isNarrow: boolean) => Promise<object | null>} */
  async advance(frames, takesSnapshot, isCropped) {
    webglDrawing.isCropped = isCropped;
    await run(frames, takesSnapshot);
    return takesSnapshot ? snapshot(true) : null;
  },

  /**
   * Is called before the game's scripts, in a page that will replay a run.
   * @type {(seed: number, isFresh: boolean, isSeen: boolean) => void}
   */
  prepare(seed, isFresh, isSeen) {
    setSeed(seed);
    prepareReplay(isFresh, isSeen);
  },

  /** Waits for the moment that a run calls frame 0. */
  async begin() {
    await waitForPage();
    await waitForLoads();
    // Observers of size first report in a real frame.
    await new Promise(realFrame);
    await waitForLoads();
    return snapshot(false);
  },

  /** @param {import("./replay.js").Stretch & { looks: boolean }} stretch */
  async play(stretch) {
    const played = await playOn(stretch);
    const looks = stretch.looks && played.frame === stretch.until;
    return { ...played, tallies: takeTallies(), view: looks ? snapshot(stretch.paints) : null };
  },

  hire,
  tally,
};

// WebRTC opens its own sockets, which no other guard sees. It is removed in every frame, since a
// new iframe would bring it back.
for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection"]) {
  Reflect.deleteProperty(window, name);
}
if (window === top) {
  takeOverTime();
  watchListeners();
  muteSound();
  allowCapture();
  dropHiddenFrames();
  watchCanvases();
  skipUnseenDraws(WebGLRenderingContext.prototype);
  skipUnseenDraws(WebGL2RenderingContext.prototype);
  confinePage();
  Object.defineProperty(window, "__oddforge", { value: oddforge });
}
