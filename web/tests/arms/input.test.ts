// From keys to ticks: the keyboard, the folding of input, and the battle's clock.

import "./node.ts";
import { beforeEach, expect, test } from "vitest";
import { Fight, table } from "../../arms/engine.ts";
import { Controls } from "../../arms/input/controls.ts";
import { keycaps, listenToKeyboard } from "../../arms/input/keyboard.ts";
import { Run } from "../../arms/run.ts";

const controls = new Controls();
listenToKeyboard(controls, { inPlay: () => true });

let run: Run;

function start(mod?: string) {
  const setup = JSON.stringify({ loadout: table.default_loadout, mod });
  run = new Run(new Fight(setup, "1"), { mod: null });
}

beforeEach(() => {
  dispatchEvent(new Event("blur"));
  start();
});

function send(type, code, more = {}) {
  dispatchEvent(Object.assign(new Event(type), { code, key: code }, more));
}

function pass(seconds, hertz = 60, tickBudgetMs = Infinity) {
  for (let frame = 0; frame < Math.round(seconds * hertz); frame++) {
    run.advance(1 / hertz, controls, tickBudgetMs);
  }
  return run.status.value;
}

/** How far the hero goes in the next quarter of a second. The cat walks 6.8 units a second. */
function drift() {
  const from = run.fight.hero(1);
  pass(0.25);
  const to = run.fight.hero(1);
  return [0, 1].map((axis) => Math.round((to[axis] - from[axis]) * 10) / 10 + 0);
}

test("WASD and the arrows walk", () => {
  const ways = { KeyW: [0, -1.7], KeyA: [-1.7, 0], ArrowDown: [0, 1.7], ArrowRight: [1.7, 0] };
  for (const [key, way] of Object.entries(ways)) {
    send("keydown", key);
    expect(drift()).toEqual(way);
    send("keyup", key);
  }
});

test("a tap of Space between ticks still dashes", () => {
  send("keydown", "Space");
  send("keyup", "Space");
  pass(0.05);
  const [, , , , , dashing] = run.fight.hero(1);
  expect(dashing).toBe(1);
});

test("no key stays down after a tab switch or a Cmd chord", () => {
  send("keydown", "KeyD");
  dispatchEvent(new Event("blur"));
  expect(drift()).toEqual([0, 0]);

  send("keydown", "KeyA");
  expect(drift()).toEqual([-1.7, 0]);
  send("keydown", "MetaLeft", { key: "Meta", metaKey: true });
  expect(drift()).toEqual([0, 0]);
});

test("on AZERTY the keys keep their places and take their own letters", () => {
  send("keydown", "KeyW", { key: "z" });
  expect(drift()).toEqual([0, -1.7]);
  expect(keycaps.value).toEqual({ KeyW: "Z", KeyA: "Q", KeyS: "S", KeyD: "D", KeyQ: "A" });
});

test.each([30, 60, 144, 240])("the hero covers the same ground at %i Hz", (hertz) => {
  send("keydown", "KeyD");
  pass(2, hertz);
  // A frame may end just short of the last tick.
  expect(Math.abs(run.fight.hero(1)[0] - 13.6)).toBeLessThan(0.12);
});

test("a mod that asks for endless work has its rules cut short, and the battle goes on", () => {
  const flood = "on tick do spawn bear at hero, shield for 1, each hazard: push hazard by 0.01";
  const chain = "on kill hazard do spawn chomper at hazard, blast 999 within 16 of hero";
  start(`rules 1 for arena\nmechanic m\n${`${flood}\n${chain}\n`.repeat(60)}end\n`);
  run.fight.handTo("skilled");
  const { tick, modded, enemies } = pass(5, 4);
  expect(tick).toBe(300);
  expect(modded.overruns).toBeGreaterThan(0);
  expect(enemies).toBeLessThanOrEqual(180);
  // With no time to spare, a frame drops its ticks and does not pile them up.
  pass(1, 4, -1);
  expect(pass(1 / 60).tick).toBe(301);
});
