// Made toys with no screen: the shelf, the workpiece, and toys in links and files.

import "./node.ts";
import { readFileSync } from "node:fs";
import { signal } from "@preact/signals";
import { Color } from "three";
import { beforeEach, expect, test, vi } from "vitest";
import { keepLoadout } from "../../arms/address.ts";
import { battleMode, FREE_PLAY } from "../../arms/battle-mode.ts";
import { paintOf } from "../../arms/bench/paint-picking.ts";
import { Workpiece } from "../../arms/bench/workpiece.ts";
import { openFile } from "../../arms/files.ts";
import { followLink } from "../../arms/link.ts";
import { changeSettings, loadout } from "../../arms/saved.ts";
import { choose, lentToys, lookOf, nameOf } from "../../arms/toys/looks.ts";
import { codeOf, readRecipe, recipeFromWords } from "../../arms/toys/recipes.ts";
import { shelf, shelve, unshelve } from "../../arms/toys/shelf.ts";
import { words } from "../../arms/words.ts";
import { dismiss, problem } from "../../ui/notices.ts";

const KEY = "oddforge.arms.shelf";

function toyOf(name, slot = "hero:cat") {
  return { name, slot, code: codeOf(recipeFromWords("hero", name).recipe) };
}

const [WALRUS, OWL] = [toyOf("walrus"), toyOf("owl")];

/** As much of a `Game` as links and files use. */
const game = { screen: signal("character"), goTo: vi.fn(), openBench: vi.fn() };

function follow(link) {
  location.href = `https://example.org/arms/${link}`;
  history.state = null;
  return followLink(game);
}

/** As when another tab has written the shelf. */
function storeShelf(text) {
  localStorage.setItem(KEY, text);
  dispatchEvent(Object.assign(new Event("storage"), { key: KEY }));
}

beforeEach(() => {
  storeShelf("");
  localStorage.removeItem("oddforge.arms.bench.hero");
  keepLoadout({ hero: "cat", returning: "banana", shooter: "toaster" });
  [lentToys.value, battleMode.value] = [[], FREE_PLAY];
  game.openBench.mockClear();
  dismiss();
});

test("a shelf of version 1 opens whole", () => {
  const text = readFileSync("tests/arms/fixtures/shelf-v1.json", "utf8");
  storeShelf(text);
  expect(shelf.value).toEqual(JSON.parse(text).toys);
  expect(shelf.value.map(({ code }) => readRecipe(code))).toMatchObject([
    { kind: "hero", parts: { snout: "walrus", hat: "chef" } },
    { kind: "weapon", parts: { held: "donut" } },
  ]);
  expect([nameOf("hero:frog"), nameOf("weapon:pizza")]).toEqual(["Wally", "Pizza Cutter"]);
});

test("a later version's shelf is not overwritten, and the player is told", async () => {
  storeShelf('{"version":2}');
  shelve(OWL);
  await Promise.resolve();
  expect([localStorage.getItem(KEY), shelf.value.length]).toEqual(['{"version":2}', 1]);
  expect(problem.value).toContain("this visit only");
});

test("a toy from words is a new one, and a changed toy takes its own place", () => {
  const piece = new Workpiece("hero");
  piece.take(shelve(WALRUS));
  piece.edit("parts", "hat", "crown");
  piece.keep();
  piece.startOver(readRecipe(OWL.code));
  piece.keep();
  const hats = shelf.value.map(({ name, code }) => [name, readRecipe(code).parts.hat]);
  expect(hats).toEqual([
    ["Owl", "none"],
    ["walrus", "crown"],
  ]);
});

test("unsaved changes are shelved beside the toy that they began from, and not over it", () => {
  const piece = new Workpiece("hero");
  piece.take(shelve(WALRUS));
  piece.edit("parts", "hat", "crown");
  new Workpiece("hero").take(OWL);
  expect(shelf.value.map(({ code }) => readRecipe(code).parts.hat)).toEqual(["crown", "none"]);
});

test("a toy that is thrown away while it is on the bench stays away", () => {
  const piece = new Workpiece("hero");
  const kept = shelve(WALRUS);
  piece.take(kept);
  unshelve(kept.id);
  piece.take(OWL);
  expect(shelf.value).toEqual([]);
});

test("a challenge lends its hero, and the player's own stays as it was", async () => {
  choose("hero:cat", shelve(WALRUS));
  const stored = localStorage.getItem(KEY);
  await follow(`?seed=1#beat=9&name=${"\u202ex".repeat(900)}&as=cat&toy=${OWL.code}`);
  expect([lookOf("hero:cat"), nameOf("hero:cat")]).toEqual([
    `hero:cat~${OWL.code}`,
    "x".repeat(32),
  ]);
  expect(localStorage.getItem(KEY)).toBe(stored);
  await follow("?seed=1#beat=9");
  expect(nameOf("hero:cat")).toBe("walrus");
});

test("a bare code is a gift, named for its parts, that plays like the player's hero", async () => {
  await follow(`#toy=${OWL.code}`);
  expect(game.openBench).toHaveBeenCalledWith({ gift: { ...OWL, name: "Owl" } });
  expect(shelf.value).toEqual([]);
});

test.each([
  ["cut short", `toy=${OWL.code.slice(0, -3)}`, /cut short or damaged/],
  ["that is markup", "toy=<img src=x>", /no toy's recipe/],
  ["that is huge", `toy=t1${"A".repeat(1e6)}`, /far longer/],
  ["a hundred times", `toy=${OWL.code}&`.repeat(100), /more toys than a battle has/],
])("a challenge with a toy %s says so, and changes nothing", async (_fault, toy, reason) => {
  await follow(`?hero=frog&seed=1#beat=9&${toy}`);
  expect(problem.value).toMatch(reason);
  expect([loadout.value.hero, battleMode.value.kind, lentToys.value]).toEqual(["cat", "free", []]);
});

test("a recipe's file opens on the bench, and a faulty one is refused by name", async () => {
  const file = (hat) =>
    new File([JSON.stringify({ version: 1, parts: { hat } })], "Big-Al.toy.json");
  await openFile(game, file("lampshade"));
  expect(problem.value).toMatch(/Big-Al.toy.json.*lampshade/);
  await openFile(game, file("fez"));
  const [[{ edit }], ...others] = game.openBench.mock.calls;
  expect([edit.name, readRecipe(edit.code).parts.hat, others]).toEqual(["Big Al", "fez", []]);
});

test.each(["ja", "en"])(
  "the bench knows every word of the ideas that it suggests in %s",
  (language) => {
    changeSettings({ language });
    for (const [kind, ideas] of Object.entries(words.value.bench.ideas)) {
      for (const idea of ideas) {
        const { used, unknown } = recipeFromWords(kind, idea);
        expect([used.length > 1, unknown], idea).toEqual([true, []]);
      }
    }
  },
);

test("a tap finds its paint in the shade too, and none on a part with a colour of its own", () => {
  const paints = { skin: "#ff6a14", trim: "#fff4e4", hair: "#4a2418" };
  const seen = [
    new Color("#ff6a14").multiplyScalar(0.5),
    new Color("#4a2418"),
    new Color("#1f6fe0"),
  ];
  expect(seen.map((colour) => paintOf(colour, paints))).toEqual(["skin", "hair", undefined]);
});
