// A game's sound starts only in an event in which browsers allow it.

import { beforeEach, expect, test, vi } from "vitest";
import { Sound } from "../../player/sound.ts";

let contexts: FakeAudioContext[] = [];

class FakeAudioContext {
  state = "suspended";

  constructor() {
    contexts.push(this);
  }

  async resume() {
    this.state = "running";
  }
}

beforeEach(() => {
  contexts = [];
  vi.stubGlobal("AudioContext", FakeAudioContext);
});

/** Gives a function that sends an event to a page that has a `Sound`. */
function pageWithSound() {
  const page = new EventTarget();
  new Sound(page);
  return (type: string, fields = {}) => page.dispatchEvent(Object.assign(new Event(type), fields));
}

const states = () => contexts.map((it) => it.state);

test.each(["touch", "pen"])(
  "a %s starts the sound when it lifts, and not before",
  (pointerType) => {
    const send = pageWithSound();
    send("pointerdown", { pointerType });
    send("touchstart");
    expect(states()).toEqual([]);
    send("pointerup", { pointerType });
    expect(states()).toEqual(["running"]);
  },
);

test.each([
  ["pointerdown", { pointerType: "mouse" }, ["running"]],
  ["keydown", { key: " " }, ["running"]],
  ["touchend", {}, ["running"]],
  ["click", {}, ["running"]],
  ["keydown", { key: "Escape" }, []],
])("after %s with %o, the audio is %o", (type, fields, expected) => {
  pageWithSound()(type, fields);
  expect(states()).toEqual(expected);
});

test("the next tap resumes sound that the system has interrupted", () => {
  const send = pageWithSound();
  send("touchend");
  contexts[0].state = "interrupted";
  send("touchend");
  expect(states()).toEqual(["running"]);
});
