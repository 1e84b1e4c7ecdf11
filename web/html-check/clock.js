// @ts-check
// Replaces the game's clocks, timers and randomness, so that two runs differ only by their input.

const FRAME_MS = 1000 / 60;
const EPOCH = Date.UTC(2026, 0, 1, 12);
/** Browsers hold repeating and nested timers to this many milliseconds. */
const MIN_DELAY_MS = 4;
/** How long a frame waits for files and compilers, in real milliseconds. */
const MAX_LOAD_WAIT_MS = 3000;

const realTimeout = setTimeout.bind(window);
const realFrame = requestAnimationFrame.bind(window);
export const realNow = performance.now.bind(performance);

/** `callbacks` counts the timers and animation frames that the game has been given. It is `looping`
 * once a timer repeats, or one callback asks for another. */
export const clock = { now: 0, frame: 0, callbacks: 0, looping: false, loading: 0 };

/** @type {Map<number, { due: number, every: number, run: () => void }>} */
const timers = new Map();
/** @type {Map<number, FrameRequestCallback>} */
const frameRequests = new Map();
/** @type {Set<string>} */
const reported = new Set();
let lastId = 0;
let randomState = 0;

/** @type {(milliseconds: number) => Promise<void>} */
export const sleep = (milliseconds) => new Promise((done) => realTimeout(done, milliseconds));

/** Lets promises settle without giving way to the browser, which would stop to paint. */
async function flush() {
  for (let turns = 0; turns < 20; turns++) await null;
}

/** Gives way to the browser, without the delay of a timer. */
const channel = new MessageChannel();
const nextTask = () =>
  new Promise((done) => {
    channel.port1.onmessage = done;
    channel.port2.postMessage(0);
  });

export const isIdle = () => timers.size + frameRequests.size === 0;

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

/** Makes the clock wait for work that takes real time, so that it ends on the same frame. */
function trackLoads() {
  /** @type {(work: Promise<unknown>) => Promise<unknown>} */
  const watch = (work) => {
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
      if (!this.complete) watchEvents(this, ["load", "error"]);
    },
  });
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

/**
 * Suspends every audio context while making it seem to run, since real sound follows the real clock
 * and costs processor time.
 */
function suspendSound() {
  Object.defineProperties(AudioContext.prototype, {
    currentTime: { get: () => clock.now / 1000 },
    state: { get: () => "running" },
    resume: { value: () => Promise.resolve(), writable: true },
  });
  window.AudioContext = new Proxy(AudioContext, {
    construct(type, given, made) {
      /** @type {AudioContext} */
      const context = Reflect.construct(type, given, made);
      void context.suspend().catch(() => {});
      return context;
    },
  });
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
  suspendSound();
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
  await nextTask();
  const deadline = realNow() + MAX_LOAD_WAIT_MS;
  while (clock.loading > 0 && realNow() < deadline) await sleep(2);
  clock.loading = 0;
}

/**
 * The real playback rate of each animation that is being held still.
 * @type {WeakMap<Animation, number>}
 */
const speeds = new WeakMap();

/**
 * Advances CSS animations by one frame. They are held still in between, or the browser would paint
 * without end.
 */
async function animate() {
  let hasEnded = false;
  for (const animation of document.getAnimations()) {
    if (animation.playState !== "running") continue;
    const speed = animation.playbackRate || (speeds.get(animation) ?? 0);
    speeds.set(animation, speed);
    const time = Number(animation.currentTime) + FRAME_MS * speed;
    const ends = time < 0 || time >= Number(animation.effect?.getComputedTiming().endTime);
    animation.playbackRate = ends ? speed : 0;
    animation.currentTime = time;
    hasEnded ||= ends;
  }
  // The browser sends an animation's end events only with a real frame.
  if (hasEnded) await new Promise(realFrame);
}

export async function runFrame() {
  const [end, latest] = [++clock.frame * FRAME_MS, lastId];
  // Each frame has its own random stream, so that one extra `Math.random()` does not change every
  // later frame.
  randomState = Math.imul(clock.frame, 0x2c1b3c6d);
  for (;;) {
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
  await animate();
  await (clock.loading > 0 ? waitForLoads() : flush());
  clock.looping ||= lastId > latest;
}
