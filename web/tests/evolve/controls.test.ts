// Every input that a game's rules read can be given by keyboard, mouse and touch, under every kind of
// controls.

import { describe, expect, test, vi } from "vitest";
import { Controls } from "../../player/controls.ts";

const SCHEMES = ["tap", "slide", "steer", "walk", "point", "draw"];
const ALL = { main: true, hold: true, second: true, pointer: true, steer_x: true, steer_y: true };
const AVATAR = { x: 180, y: 300, vx: 0, vy: 0 };

/** The controls of a live game of 360 × 600, which is shown at that size. */
function open(controls: string, inputs: object) {
  const [page, body] = [new Map(), {}];
  vi.stubGlobal("addEventListener", (type, listener) => page.set(type, listener));
  vi.stubGlobal("document", { body });
  vi.stubGlobal("HTMLButtonElement", class {});
  const view = { getBoundingClientRect: () => ({ left: 0, top: 0, width: 360 }) };
  const own = new Controls(view, { controls, inputs, tools: [], size: [360, 600] }, () => {});
  own.isLive = true;
  const send = (type: string, fields: object) =>
    page.get(type)({ target: view, preventDefault() {}, ...fields });
  const finger = (type: string, clientX = 40, clientY = 50, pointerId = 2) =>
    send(`pointer${type}`, { pointerType: "touch", pointerId, clientX, clientY });
  const mouse = (type: string, buttons: number) =>
    send(`pointer${type}`, {
      pointerType: "mouse",
      pointerId: 1,
      clientX: 40,
      clientY: 50,
      buttons,
      button: 0,
    });
  function tick() {
    let sent: object;
    const step = (main, second, x, y, pointer) => {
      sent = { main, second, x: Math.sign(x), y: Math.sign(y), pointer: [...pointer] };
    };
    own.step({ step }, AVATAR);
    return sent;
  }
  return { own, key: (code: string) => send("keydown", { code }), finger, mouse, tick };
}

describe.each(SCHEMES)("under `controls %s`", (scheme) => {
  const isPointerGame = ["point", "draw"].includes(scheme);
  const nothing = { main: false, second: false, x: 0, y: 0, pointer: [] };

  test("each input has a key of its own", () => {
    for (const [code, input] of [
      ["Enter", { main: true }],
      ["KeyX", { second: true }],
      ["KeyA", { x: -1 }],
      ["KeyS", { y: 1 }],
      ["KeyW", { y: -1 }],
      [isPointerGame ? "Space" : "KeyE", { pointer: [180, 300] }],
    ] as const) {
      const { key, tick } = open(scheme, ALL);
      key(code);
      expect([code, tick(), tick()]).toEqual([code, ...Array(2).fill({ ...nothing, ...input })]);
    }
    const { key, tick } = open(scheme, ALL);
    for (const code of isPointerGame ? ["ArrowUp", "Space"] : ["KeyI", "KeyE"]) key(code);
    expect(tick()).toEqual({ ...nothing, pointer: [180, 296] });
  });

  test("a finger on the game points, and never presses a button", () => {
    const { own, finger, tick } = open(scheme, ALL);
    finger("down", 100, 100);
    finger("move");
    const steers = ["slide", "steer"].includes(scheme);
    expect(tick()).toEqual({ ...nothing, pointer: [40, 50], ...(steers && { x: -1, y: -1 }) });
    const arrows = steers ? [] : ["left", "right", "up", "down"];
    expect(own.bindings.buttons).toEqual([...arrows, "other", "main"]);
  });

  test("each on-screen button gives its own input", () => {
    const inputs = {
      ...{ left: { x: -1 }, right: { x: 1 }, up: { y: -1 }, down: { y: 1 } },
      ...{ other: { second: true }, main: { main: true } },
    };
    for (const button of open(scheme, ALL).own.bindings.buttons) {
      const { own, tick } = open(scheme, ALL);
      own.press(button);
      expect(tick()).toEqual({ ...nothing, ...inputs[button] });
    }
  });

  test("the right mouse button is the second button, even while the left is down", () => {
    const { mouse, tick } = open(scheme, ALL);
    mouse("down", 1);
    mouse("move", 3);
    expect(tick()).toMatchObject({ second: true, pointer: [40, 50] });
  });
});

test("a game has no button for an input that its rules do not read", () => {
  expect(open("tap", { main: true }).own.bindings.buttons).toEqual([]);
  expect(open("slide", { steer_x: true }).own.bindings.buttons).toEqual([]);
  expect(open("point", { pointer: true }).own.bindings.buttons).toEqual([]);
});

test("a sliding finger does not press the main button, and goes on steering when another lifts", () => {
  const { finger, mouse, tick } = open("slide", { main: true, steer_x: true });
  finger("down");
  finger("up", 300, 620, 3);
  expect(tick()).toMatchObject({ main: false, x: -1 });
  finger("up");
  mouse("down", 1);
  expect(tick()).toMatchObject({ main: true });
});

test("two taps are two presses, even with no tick between them", () => {
  const { finger, tick } = open("tap", { main: true });
  finger("down");
  const first = tick();
  for (const type of ["up", "down", "up"]) finger(type);
  expect([first, tick(), tick(), tick()].map((it) => it.main)).toEqual([true, false, true, false]);
});

test("a touch does nothing while the player is not in control, since it may be a swipe", () => {
  const { own, finger, tick } = open("point", { pointer: true });
  own.isLive = false;
  finger("down");
  expect(tick().pointer).toEqual([]);
});
