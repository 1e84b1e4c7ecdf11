// @ts-check
// Runs before a game that is being checked. It seeds the game's randomness and takes over its
// clock, so that two runs differ only by their input. `crates/inspect` embeds this file as it is.

(() => {
  const FRAME = 1000 / 60;
  /** How long a game may take after loading to start its loop, in real milliseconds. */
  const START_WITHIN = 3000;
  const realTimeout = setTimeout.bind(window);
  /** @type {(milliseconds: number) => Promise<void>} */
  const wait = (milliseconds) => new Promise((done) => realTimeout(done, milliseconds));

  let state = 1;
  Math.random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  crypto.getRandomValues = (array) => {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    bytes.set(bytes.map(() => Math.random() * 256));
    return array;
  };

  let now = 0;
  const epoch = Date.UTC(2026, 0, 1);
  Date.now = () => epoch + Math.floor(now);
  performance.now = () => now;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });

  /** @type {Map<number, { due: number, every?: number, run: () => void }>} */
  const timers = new Map();
  let lastId = 0;
  /** @type {(run: () => void, delay: number, repeats: boolean) => number} */
  const schedule = (run, delay, repeats) => {
    timers.set(++lastId, { run, due: now + delay, every: repeats ? delay : undefined });
    return lastId;
  };
  /** @type {(repeats: boolean) => (run: () => void, delay?: number, ...rest: []) => number} */
  const timer =
    (repeats) =>
    (run, delay, ...rest) =>
      schedule(() => run(...rest), Number(delay) || 0, repeats);
  /** @type {(id: number) => void} */
  const cancel = (id) => void timers.delete(id);
  /** @type {(run: FrameRequestCallback) => number} */
  const nextFrame = (run) => schedule(() => run(now), 0, false);

  function frame() {
    now += FRAME;
    for (const [id, entry] of [...timers]) {
      if (entry.due > now || !timers.has(id)) continue;
      if (entry.every === undefined) timers.delete(id);
      else entry.due += entry.every;
      try {
        entry.run();
      } catch (error) {
        reportError(error);
      }
    }
  }

  function look() {
    let [painted, fingerprint] = [false, 0];
    /** @type {(value: number) => void} */
    const mix = (value) => {
      fingerprint = (Math.imul(fingerprint, 31) + value) >>> 0;
    };
    for (const canvas of document.querySelectorAll("canvas")) {
      const pen = new OffscreenCanvas(160, 160).getContext("2d");
      if (!pen || !canvas.width || !canvas.height || !canvas.checkVisibility()) continue;
      pen.drawImage(canvas, 0, 0, 160, 160);
      const pixels = new Uint32Array(pen.getImageData(0, 0, 160, 160).data.buffer);
      painted ||= pixels.some((pixel) => pixel !== pixels[0]);
      pixels.forEach(mix);
    }
    // biome-ignore lint/performance/useDomNodeTextContent: only what is visible counts
    for (const letter of document.body?.innerText ?? "") mix(letter.charCodeAt(0));
    return { painted, fingerprint };
  }

  const started = (async () => {
    await new Promise((done) => addEventListener("load", done));
    for (let waited = 0; timers.size === 0 && waited < START_WITHIN; waited += 20) await wait(20);
  })();

  /** @type {(frames: number) => Promise<ReturnType<typeof look>>} */
  const oddforgeAdvance = async (frames) => {
    await started;
    for (let count = 0; count < frames; count++) {
      // A frame's promises settle before the next, as they do on a real clock.
      await wait(0);
      frame();
    }
    return look();
  };

  Object.assign(window, {
    oddforgeAdvance,
    requestAnimationFrame: nextFrame,
    setTimeout: timer(false),
    setInterval: timer(true),
    cancelAnimationFrame: cancel,
    clearTimeout: cancel,
    clearInterval: cancel,
  });
})();
