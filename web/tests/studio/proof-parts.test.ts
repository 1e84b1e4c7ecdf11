// A proof is told as three parts, each of which passed, failed or was not reached.

import { expect, test } from "vitest";
import { isByEarlierJudge, proofParts } from "../../studio/lineage/proof-parts.ts";

const wording = {
  say: (phrase, values = {}) => [phrase, ...Object.values(values)].join(" "),
  figure: (number, digits) => number.toFixed(digits),
};
const contest = (rival: number, passed = true) => ({
  aware: 40,
  rival,
  margin: 3,
  pairs: 8,
  passed,
});
const WHOLE = {
  answer: "press",
  knowing: contest(10),
  never: contest(10),
  always: contest(20),
  fairness: { child: 30, parent: 40, playable: true, passed: true },
};

const told = (changes: object) =>
  proofParts({ ...WHOLE, ...changes }, wording).map((it) => `${it.status}: ${it.sentence}`);

test("a whole proof has a bar for each bot, on one scale for each part", () => {
  const [knowing, choosing, fair] = proofParts(WHOLE, wording);
  expect([knowing, choosing, fair].map((it) => it.status)).toEqual(Array(3).fill("passed"));
  expect(choosing.bars.map((it) => [it.label, it.share])).toEqual([
    ["bar.chooses", 1],
    ["bar.never", 0.25],
    ["bar.always", 0.5],
  ]);
  expect([knowing.note, fair.note]).toEqual(["proof.lead +30.0 ± 3.0 8", "fair.kept 75"]);
});

test("a failed part says what did as well, and a later one is not shown as failed", () => {
  expect(told({ knowing: contest(39, false), never: null, always: null, fairness: null })).toEqual([
    "failed: knowing.failed",
    "unreached: proof.unreached",
    "unreached: proof.unreached",
  ]);
  expect(told({ always: contest(39, false) })[1]).toBe("failed: choosing.failed.always");
  expect(told({ answer: "play", always: contest(39, false) })[1]).toBe(
    "failed: choosing.failed.repeats",
  );
  expect(told({ answer: null, never: null, always: null })[1]).toBe("failed: choosing.noAnswer");
  expect(told({ fairness: { ...WHOLE.fairness, playable: false, passed: false } })[2]).toBe(
    "failed: fair.unplayable",
  );
});

test("only a version that bots scored before today's proof is the earlier judge's", () => {
  const plays = [{}, { judge: 1 }, { judge: 2 }, null];
  expect(plays.map((play) => isByEarlierJudge({ play }))).toEqual([true, true, false, false]);
});
