// @ts-check
// Keeps a game silent while its sound seems to play. Real sound follows the real clock and costs
// processor time, and at many times its speed it fails in ways that no player would see.

import { wrapMethod } from "./clock.js";

export function muteSound() {
  Object.defineProperties(AudioContext.prototype, {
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
  // A source that is started in a suspended context never ends, and is never freed.
  for (const owner of [AudioScheduledSourceNode.prototype, AudioBufferSourceNode.prototype]) {
    for (const name of ["start", "stop"].filter((it) => Object.hasOwn(owner, it))) {
      wrapMethod(owner, name, (call, node) =>
        node.context instanceof OfflineAudioContext ? call() : undefined,
      );
    }
  }
  HTMLMediaElement.prototype.play = () => Promise.resolve();
  speechSynthesis.speak = () => {};
}
