// The links and files that the game follows, and why it refuses the others.

import "./node.ts";
import { readFileSync } from "node:fs";
import { signal } from "@preact/signals";
import { beforeEach, expect, test } from "vitest";
import { keepLoadout } from "../../arms/address.ts";
import { battleMode, nextMod } from "../../arms/battle-mode.ts";
import { openFile } from "../../arms/files.ts";
import { followLink } from "../../arms/link.ts";
import { dropMod, keptMod, SHIPPED, translated } from "../../arms/mods.ts";
import { verifyReplay } from "../../arms/replays.ts";
import { changeSettings, keptLoadout, loadout } from "../../arms/saved.ts";
import { dismiss, problem } from "../../ui/notices.ts";
import { modLink, pack } from "./links.ts";

const DEFAULT_LOADOUT = { hero: "cat", returning: "banana", shooter: "toaster" };
const FUSE = "rules 1 for arena\nmechanic fuse\non dash do shield for 1\nend\n";
const REPLAY = readFileSync("../crates/arms/arena/tests/fixtures/replay-v1.json", "utf8");

/** As much of a `Game` as links and files use. */
const game = {
  screen: signal("character"),
  goTo(step) {
    this.screen.value = step;
  },
  async watch(text) {
    await verifyReplay(text);
    this.screen.value = "battle";
  },
};

beforeEach(() => {
  game.screen.value = "character";
  keepLoadout(DEFAULT_LOADOUT);
  dropMod();
  dismiss();
});

function follow(link) {
  location.href = `https://example.org/arms/${link}`;
  history.state = null;
  return followLink(game);
}

function open(name, text, encoding = "utf8") {
  return openFile(game, new File([Buffer.from(text, encoding)], name));
}

test("a link chooses its loadout and seed, in any letter case", async () => {
  await follow("?hero=Frog&returning=pizza&shooter=duck&seed=18446744073709551615");
  expect(loadout.value).toEqual({ hero: "frog", returning: "pizza", shooter: "duck" });
  expect([game.seed, game.screen.value]).toEqual(["18446744073709551615", "ready"]);
});

test("a link's loadout is not kept unplayed, and a reload does not undo a later choice", async () => {
  await follow("?hero=frog&seed=1#beat=9");
  expect([loadout.value.hero, keptLoadout.value.hero]).toEqual(["frog", "cat"]);
  keepLoadout({ ...loadout.value, hero: "snail" });
  await followLink(game);
  expect([loadout.value.hero, keptLoadout.value.hero]).toEqual(["snail", "snail"]);
});

test("a link's mod is kept only where it replaces none of the player's", async () => {
  await follow(`#mod=${pack(FUSE)}`);
  expect(keptMod.value.source).toBe(FUSE);
  const other = FUSE.replace("for 1", "for 2");
  await follow(`#mod=${pack(other)}`);
  expect([keptMod.value.source, nextMod.value.source]).toEqual([FUSE, other]);
  await open("other.rules", other);
  expect([keptMod.value.source, battleMode.value.mod]).toEqual([other, undefined]);
});

test("each mod that ships has all its mechanics in Japanese", () => {
  changeSettings({ language: "ja" });
  const told = SHIPPED.map(translated).flatMap(({ name, mechanics }) => [
    name,
    ...mechanics.flatMap(({ name, description }) => [name, description]),
  ]);
  changeSettings({ language: "en" });
  expect(told.filter((text) => /[a-z]/i.test(text))).toEqual([]);
});

test.each([
  ["an unknown id", "?hero=frog&shooter=<b>pizza", /<b>pizza.*duck, toaster, teapot, bubble-gun/],
  ["a seed of 2^64", "?hero=frog&seed=18446744073709551616", /not a whole number/],
  ["a cut mod", `#mod=${pack(FUSE).slice(0, -9)}`, /cut short/],
  ["a faulty mod", modLink("mechanic m\non tick do <script>"), /line 3/],
  ["a huge mod", `#mod=${pack(" ".repeat(3e6))}`, /more than 2 MB/],
  ["other rules", "?hero=frog&seed=1#beat=9&rules=2", /set under rules version 2/],
])("a link with %s says so, and changes nothing", async (_fault, link, reason) => {
  await follow(link);
  expect(problem.value).toMatch(reason);
  expect([loadout.value, game.screen.value]).toEqual([DEFAULT_LOADOUT, "character"]);
  expect([keptMod.value, battleMode.value.kind]).toEqual([null, "free"]);
});

test.each([
  ["was changed after it was recorded", REPLAY.replace(/"level": \d+/, '"level": 99')],
  ["played under rules version 9", REPLAY.replace('"rules": 1', '"rules": 9')],
  ["cut short", REPLAY.slice(0, 200)],
  ["not an ODD ARMS replay", "<b>hello</b>"],
])("a replay is refused by name: %s", async (reason, text) => {
  await open("run.json", text);
  expect(problem.value).toMatch(new RegExp(`run.json.*${reason}`));
  expect(game.screen.value).toBe("character");
});

test("a mod is named for its file, unless that is only a version's number", async () => {
  await open("v2.rules", FUSE);
  expect(keptMod.value.name).toBe("Fuse");
  const fromNotepad = `\ufeff${FUSE.replace("rules", "RULES").replaceAll("\n", "\r\n")}`;
  await open("my_fuse.rules", fromNotepad, "utf16le");
  expect(keptMod.value.name).toBe("My fuse");
});
