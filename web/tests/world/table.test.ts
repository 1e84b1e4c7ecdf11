// The table's dice, its order of turns, and a card's link.

import { expect, test } from "vitest";
import { fromFragment, toFragment } from "../../handout/link.ts";
import { throwDice } from "../../world/table/dice.ts";
import * as turns from "../../world/table/turn-order.ts";

const highest = (sides) => sides;
const names = (order) => turns.inOrder(order).map(({ name }) => name);
const whose = (order) => [
  order.round,
  order.combatants.find((it) => it.key === order.current).name,
];

test("dice add up their terms", () => {
  expect(throwDice(" 2D6 + 3 − d4", highest)).toEqual({
    dice: "2d6+3-d4",
    terms: [6, 6, 3, -4],
    total: 11,
  });
  const faces = new Set(Array.from({ length: 500 }, () => throwDice("d4").total));
  expect([...faces].sort()).toEqual([1, 2, 3, 4]);
});

test.each([
  "",
  "7",
  "d",
  "2d",
  "d0",
  "0d6",
  "101d6",
  "d1001",
  "2d6+",
  "d6 d6",
  "1 2d6",
  "60d6+60d6",
])("%j is not thrown", (text) => expect(throwDice(text)).toBeUndefined());

test("turns go by initiative, pass over fallen foes, and count the rounds", () => {
  let order = turns.joined(
    turns.NO_FIGHT,
    { name: "Rat", isFoe: true, health: 5, initiative: 12 },
    2,
  );
  order = turns.joined(turns.joined(order, { name: "Bo" }), { name: "Ana", initiative: 12 });
  expect(names(order)).toEqual(["Ana", "Rat 1", "Rat 2", "Bo"]);
  order = turns.nextTurn(turns.changed(order, 1, { damage: 5 }));
  const seen = [];
  for (let turn = 0; turn < 4; turn++, order = turns.nextTurn(order)) seen.push(whose(order));
  expect(seen).toEqual([
    [1, "Ana"],
    [1, "Rat 2"],
    [1, "Bo"],
    [2, "Ana"],
  ]);
  expect(whose(turns.without(order, 2))).toEqual([2, "Bo"]);
  expect(names(turns.joined(order, { name: "Rat", isFoe: true }))).toContain("Rat 3");
  expect(turns.ended(order).combatants.map(({ initiative }) => initiative)).toEqual([null, null]);
  expect(turns.readTurnOrder(JSON.stringify(order))).toEqual(order);
  expect(turns.readTurnOrder('{"round":"x","combatants":[null]}').combatants[0].name).toBe("");
});

test("a card comes back from its link, and a damaged link gives nothing", () => {
  const text = "A água de Inês?\n<b>~~~ÿÿÿ 🎲";
  expect(toFragment(text)).toMatch(/^[\w-]+$/);
  expect(fromFragment(toFragment(text))).toBe(text);
  expect(["%%%", toFragment("é").slice(0, 2)].map(fromFragment)).toEqual(["", ""]);
});
