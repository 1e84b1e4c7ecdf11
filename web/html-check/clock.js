// @ts-check
// Replaces the game's clocks, timers and randomness, so that two runs differ only by their input.

import { animate, holdAnimations } from "./animations.js";

const FRAME_MS = 1000 / 60;
const EPOCH = Date.UTC(2026, 0, 1, 12);
/** Browsers hold repeating and nested timers to this many milliseconds. */
const MIN_DELAY_MS = 4;
/** How long a frame waits for files and compilers, in real milliseconds. */
const MAX_LOAD_WAIT_MS = 3000;

const realTimeout = setTimeout.bind(window);
export const realFrame = requestAnimationFrame.bind(window);
export const realNow = performance.now.bind(performance);

/** `callbacks` counts the timers and animation frames that the game has been given. It is `looping`
 * once a timer repeats, or one callback asks for another. `loads` counts the slow work that it has
 * begun, of which `loading` is unfinished. */
export const clock = { now: 0, frame: 0, callbacks: 0, looping: false, loads: 0, loading: 0 };

/** @type {Map<number, { due: number, every: number, run: () => void }>} */
const timers = new Map();
/** @type {Map<number, FrameRequestCallback>} */
const frameRequests = new Map();
/** @type {Set<string>} */
const reported = new Set();
let lastId = 0;
let seed = 0;
let randomState = 0;
/** The game has posted a message to itself, which arrives only if the browser is given a turn. */
let hasPosted = false;

/** @type {(milliseconds: number) => Promise<void>} */
export const sleep = (milliseconds) => new Promise((done) => realTimeout(done, milliseconds));

/** Lets promises settle without giving way to the browser, which would stop to paint. */
export async function flush() {
  for (let turns = 0; turns < 20; turns++) await null;
}

/** Gives way to the browser, without the delay of a timer. */
const channel = new MessageChannel();
const postToSelf = channel.port2.postMessage.bind(channel.port2);
const nextTask = () =>
  new Promise((done) => {
    channel.port1.onmessage = done;
    postToSelf(0);
  });

export const isIdle = () => timers.size + frameRequests.size === 0;

/**
 * Each frame has its own random stream, and so do the inputs after it, so that one extra
 * `Math.random()` does not change every later frame.
 * @param {number} part
 */
function restartRandom(part) {
  randomState = (Math.imul(clock.frame, 0x2c1b3c6d) + Math.imul(seed, 0x297a2d39)) ^ part;
}

/** Must be called before the game's scripts run. @param {number} chosen */
export function setSeed(chosen) {
  seed = chosen;
  restartRandom(0);
}

/** Runs code that is not the game's, and leaves the game's randomness as it was.
 * @param {() => void} run */
export function outsideGame(run) {
  const state = randomState;
  try {
    run();
  } finally {
    randomState = state;
  }
}

function random() {
  randomState = (randomState + 0x9e3779b9) | 0;
  let bits = Math.imul(randomState ^ (randomState >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** @type {(repeats: boolean) => (code: TimerHandler, delay?: number, ...rest: []) => number} */
const timer =
  (repeats) =>
  (code, delay, ...rest) => {
    const wait = Math.max(MIN_DELAY_MS, Number(delay) || 0);
    const run = () => (typeof code === "function" ? code : Function(code)).apply(window, rest);
    timers.set(++lastId, { run, due: clock.now + wait, every: repeats ? wait : 0 });
    return lastId;
  };

/** @type {(run: () => void) => void} */
function attempt(run) {
  clock.callbacks++;
  try {
    run();
  } catch (error) {
    if (!reported.has(String(error))) reportError(error);
    reported.add(String(error));
  }
}

/** @type {(media: HTMLMediaElement, type: string, done: (value: unknown) => void) => void} */
function onSettled(media, type, done) {
  for (const ending of [type, "error"]) {
    EventTarget.prototype.addEventListener.call(media, ending, done, true);
  }
}

/** Makes the clock wait for work that takes real time, so that it ends on the same frame. */
function trackLoads() {
  /** @type {(work: Promise<unknown>) => Promise<unknown>} */
  const watch = (work) => {
    clock.loads++;
    clock.loading++;
    return work.finally(() => {
      clock.loading = Math.max(0, clock.loading - 1);
    });
  };
  /** @type {(target: EventTarget, endings: string[]) => void} */
  const watchEvents = (target, endings) =>
    void watch(new Promise((done) => endings.map((it) => target.addEventListener(it, done))));

  /** @type {[object, string[]][]} */
  const slow = [
    [window, ["fetch", "createImageBitmap"]],
    [WebAssembly, ["compile", "instantiate", "compileStreaming", "instantiateStreaming"]],
    [Response.prototype, ["arrayBuffer", "blob", "json", "text"]],
    [BaseAudioContext.prototype, ["decodeAudioData"]],
    [HTMLImageElement.prototype, ["decode"]],
    [FontFace.prototype, ["load"]],
    [Worklet.prototype, ["addModule"]],
  ];
  for (const [owner, names] of slow) {
    for (const name of names) {
      wrapMethod(owner, name, (call) => watch(Promise.resolve(call())));
    }
  }
  wrapMethod(XMLHttpRequest.prototype, "send", (call, request) => {
    watchEvents(request, ["loadend"]);
    return call();
  });
  const source = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, "src");
  Object.defineProperty(HTMLImageElement.prototype, "src", {
    ...source,
    set(address) {
      source?.set?.call(this, address);
      if (address) watchEvents(this, ["load", "error"]);
    },
  });
  // Sound is waited for only if the game waits for it.
  wrapMethod(HTMLMediaElement.prototype, "addEventListener", (call, media, [type]) => {
    const isAwaited = /^(canplay|loaded)/.test(String(type)) && media.readyState === 0;
    if (isAwaited) void watch(new Promise((done) => onSettled(media, String(type), done)));
    return call();
  });
  for (const owner of [window, MessagePort.prototype]) {
    wrapMethod(owner, "postMessage", (call) => {
      hasPosted = true;
      return call();
    });
  }
}

/**
 * Wraps a method. `wrapper` is given the original call, its receiver and its arguments.
 * @template {object} T
 * @param {T} owner
 * @param {string} name
 * @param {(call: () => unknown, receiver: T, given: unknown[]) => unknown} wrapper
 */
export function wrapMethod(owner, name, wrapper) {
  /** @type {unknown} */
  const original = Reflect.get(owner, name);
  if (typeof original !== "function") return;
  /** @type {ProxyHandler<typeof original>} */
  const handler = {
    apply: (method, receiver, given) =>
      wrapper(() => Reflect.apply(method, receiver, given), receiver, given),
  };
  Reflect.set(owner, name, new Proxy(original, handler));
}

export function takeOverTime() {
  Math.random = random;
  crypto.getRandomValues = (array) => {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    bytes.set(bytes.map(() => random() * 256));
    return array;
  };
  const today = () => EPOCH + Math.floor(clock.now);
  Date.now = today;
  performance.now = () => clock.now;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => clock.now });
  Object.defineProperty(AudioContext.prototype, "currentTime", { get: () => clock.now / 1000 });
  holdAnimations();
  /** @type {(run: FrameRequestCallback) => number} */
  const nextFrame = (run) => {
    if (typeof run !== "function") throw new TypeError("requestAnimationFrame needs a function");
    frameRequests.set(++lastId, run);
    return lastId;
  };
  /** @type {(id: number) => void} */
  const cancel = (id) => void (timers.delete(id) || frameRequests.delete(id));
  Object.assign(window, {
    Date: new Proxy(Date, {
      construct: (type, given, made) =>
        Reflect.construct(type, given.length ? given : [today()], made),
    }),
    requestAnimationFrame: nextFrame,
    webkitRequestAnimationFrame: nextFrame,
    setTimeout: timer(false),
    setInterval: timer(true),
    cancelAnimationFrame: cancel,
    clearTimeout: cancel,
    clearInterval: cancel,
  });
  trackLoads();
}

export async function waitForLoads() {
  hasPosted = false;
  await nextTask();
  const deadline = realNow() + MAX_LOAD_WAIT_MS;
  while (clock.loading > 0 && realNow() < deadline) await sleep(2);
  clock.loading = 0;
}

export async function runFrame() {
  const [end, latest] = [++clock.frame * FRAME_MS, lastId];
  restartRandom(0);
  while (timers.size > 0) {
    const due = [...timers].filter(([, it]) => it.due <= end).sort((a, b) => a[1].due - b[1].due);
    if (due.length === 0) break;
    for (const [id, entry] of due) {
      if (!timers.has(id)) continue;
      clock.now = Math.max(clock.now, entry.due);
      if (entry.every) entry.due += entry.every;
      else timers.delete(id);
      clock.looping ||= entry.every > 0;
      attempt(entry.run);
    }
    await flush();
  }
  clock.now = end;
  for (const [id, run] of [...frameRequests]) {
    if (frameRequests.delete(id)) attempt(() => run(end));
  }
  animate(FRAME_MS);
  await flush();
  if (clock.loading > 0 || hasPosted) await waitForLoads();
  restartRandom(0x5bd1e995);
  clock.looping ||= lastId > latest;
}
