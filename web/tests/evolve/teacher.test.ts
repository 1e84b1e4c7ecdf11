// A twist's new things are pointed out once, with time eased; and a card's stills show its steps.

import { expect, test } from "vitest";
import { chooseMoments } from "../../card/moments.ts";
import { Teacher } from "../../player/teacher.ts";

/** Mechanic 1 brings kinds 1 and 2 from level 5 on, and mechanic 2 brings nothing from level 7 on. */
const teacher = () =>
  new Teacher({
    kinds: [{ mechanic: null }, { mechanic: 1 }, { mechanic: 1 }],
    since: [1, 2, 3],
    first_levels: [null, 5, 7],
  });

function paceAfter(own: Teacher, seconds: number) {
  for (let frame = 0; frame < 60 * seconds; frame++) own.advance(1 / 60);
  return own.pace;
}

test("a new thing is pointed out the first time only, and time is eased once for its mechanic", () => {
  const own = teacher();
  expect(own.notice([{ id: 1, kind: 0 }])).toBeUndefined();
  expect(paceAfter(own, 1)).toBe(1);
  expect(own.notice([{ id: 7, kind: 1 }])).toBe(1);
  expect([...own.pointed.keys()]).toEqual([7]);
  expect(paceAfter(own, 1)).toBeLessThan(0.5);
  expect([paceAfter(own, 3), own.pointed.size]).toEqual([1, 0]);

  expect(own.notice([{ id: 8, kind: 1 }])).toBeUndefined();
  expect(own.notice([{ id: 9, kind: 2 }])).toBe(1);
  expect(paceAfter(own, 1)).toBe(1);
});

test("a mechanic with no thing is explained when it first fires, or at its first level", () => {
  const own = teacher();
  expect([own.isNews(2), own.isNews(2)]).toEqual([true, false]);
  expect([4, 5, 7].map((level) => own.newestAt(level))).toEqual([undefined, 1, 2]);
});

test("stills show each step where the mechanic can be seen, and then other such moments", () => {
  const presence = Array.from({ length: 300 }, (_, at) => Number(at >= 100));
  const firings = [
    { at: 5, step: 0 },
    { at: 120, step: 0 },
    { at: 125, step: 1 },
    { at: 900, step: 2 },
  ];
  expect(chooseMoments(firings, presence, 3)).toEqual([
    { at: 5, step: 0 },
    { at: 125, step: 1 },
    { at: 225 },
  ]);
  const once = chooseMoments(firings.slice(0, 2), presence, 2);
  expect(once).toEqual([{ at: 120, step: 0 }, { at: 270 }]);
});
