// The studio from a prompt to a shared game, over each of its two back ends.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { inflateRawSync } from "node:zlib";
import { ARCHIVE, expect, LINEAGE, playFlyer, read, test, twisted } from "./studio.ts";

// These are the longest tests, and each has its own store.
test.describe.configure({ mode: "parallel" });

test("a flyer is evolved, chosen, edited and played from disk", async ({
  page,
  studio,
  served,
  workshop,
}) => {
  await page.goto(served);
  await page.getByLabel("Let me choose").check();
  await studio.start("flappy bird", 2);
  await expect(page.getByRole("heading", { name: /^Making version/ })).toBeVisible();
  // The run goes on without the page.
  const address = page.url().replace(/\/\d+$/, "");
  await page.goto("about:blank");
  await page.goto(address);
  await expect(page.getByRole("heading", { name: "Choose version 2" })).toBeVisible({
    timeout: 90_000,
  });

  const finalist = page.getByRole("listitem", { name: /^Finalist/ }).last();
  const name = await finalist.getByRole("heading", { level: 3 }).textContent();
  await expect(finalist.getByRole("heading", { name: /^Knowing matters/ })).toBeVisible();
  await finalist.getByRole("button", { name: "Play" }).click();
  await expect(studio.game.getByText(`New: ${name}`)).toBeVisible();
  await finalist.getByRole("button", { name: /^Keep / }).click();
  await expect(studio.version(2)).toContainText(name);
  await expect(page.getByRole("region", { name: "Evolve" })).toBeFocused();
  await studio.follow("Taste and memory");
  await expect(page.getByRole("row", { name: /\d+ \/ [1-9]/ }).first()).toBeVisible();

  await studio.follow("Edit rules");
  await page.getByRole("textbox", { name: "Rules" }).click();
  await page.keyboard.press("Control+End");
  await page.keyboard.press("ArrowUp");
  for (const line of [
    "mechanic mine # a note",
    'hint "Skim the top."',
    "on edge avatar top do add 1 to scor",
  ]) {
    await page.keyboard.insertText(line);
    // Escape closes any list of completions, which Enter would otherwise pick from.
    await page.keyboard.press("Escape");
    await page.keyboard.press("Enter");
  }
  await expect(studio.alert).toContainText("Did you mean `score`?");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("scor");
  await expect(studio.button("Save as a new version")).toBeDisabled();
  await studio.alert.getByRole("button").click();
  await page.keyboard.insertText("score");
  await expect(studio.game.getByText("Skim the top.")).toBeVisible();
  await studio.press("Save as a new version");
  await expect(studio.version(3)).toHaveAttribute("aria-current", "true", { timeout: 90_000 });
  await expect(page.getByText("No new twist is proven in this version.")).toBeVisible();
  await studio.press("Pin Mine");
  await expect(studio.button("Pin Mine")).toHaveAttribute("aria-pressed", "true");
  await studio.follow("Changes");
  await expect(
    page.getByRole("insertion").filter({ hasText: "mechanic mine # a note" }),
  ).toBeVisible();

  await studio.press("Beside its parent");
  await expect(page.getByTitle("Mothlight, Version 2")).toBeVisible();
  await expect(page.getByTitle("Mothlight, Version 3")).toBeVisible();
  const path = await studio.download("HTML", workshop.folder);
  const zip = readFileSync(await studio.download("itch.io zip", workshop.folder));
  expect(zip.toString("latin1", 30, 40)).toBe("index.html");
  expect(inflateRawSync(zip.subarray(40 + zip.readUInt16LE(28))).equals(readFileSync(path))).toBe(
    true,
  );

  await page.goto(`${pathToFileURL(path)}#seed=1`);
  await expect(page.getByText("Skim the top.")).toBeVisible();
  await playFlyer(page);
});

test("on a static host a flyer evolves in the browser, as it does natively, and is kept", async ({
  page,
  studio,
  hosted,
  workshop,
}) => {
  // Once version 1 is shown, each job waits for the test, which may also spoil it.
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    const released = new Promise((release) => Object.assign(window, { release }));
    Worker.prototype.postMessage = async function (message, ...rest) {
      const isHeld = message.path?.[0] === "play" && document.querySelector(".tree a");
      if (isHeld && (await released) === "spoilt") message.argumentList[0].value = "no job";
      postMessage.call(this, message, ...rest);
    };
  });
  await page.goto(hosted);
  await expect(page.getByText("This site has no server")).toBeVisible();
  await studio.start("flappy bird", 2);
  await expect(page.getByRole("heading", { name: "Making version 2 of 2" })).toBeVisible();
  await studio.press("Stop");
  await studio.press("Resume");
  await expect(page.getByRole("heading", { name: "Making version 2 of 2" })).toBeVisible();
  await page.evaluate("release('spoilt')");
  await expect(studio.alert).toContainText("A playtest's worker failed");
  await page.reload();
  await studio.press("Resume");
  await expect(page.getByRole("heading", { name: "Making version 2 of 2" })).toBeVisible();
  // A run is taken up again when the page next opens.
  await page.reload();
  // Whoever is reading a version is left there when the next arrives.
  await studio.follow("Changes");
  await page.evaluate("release()");
  await expect(studio.version(2)).toBeVisible({ timeout: 120_000 });
  await expect(page.getByText(/^Version 2 is ready/)).toBeVisible();
  await expect(studio.version(1)).toHaveAttribute("aria-current", "true");
  await studio.version(2).click();
  await expect(studio.game.getByText("Version 2")).toBeVisible();
  await playFlyer(studio.game);

  const exported = readFileSync(await studio.download("Export lineage", workshop.folder), "utf8");
  const store = ["--store", "native"];
  workshop.run(
    "evolve",
    "flappy bird",
    ..."--quick --static-only --seed 3 --generations 2".split(" "),
    ...store,
  );
  workshop.run("evolve", "export", "mothlight-1", "--out", "native.json", ...store);
  expect(exported).toBe(readFileSync(`${workshop.folder}/native.json`, "utf8"));
});

test("a twist shows its proof and gives its card, and an example is copied once", async ({
  page,
  studio,
  hosted,
  workshop,
}) => {
  await page.route("**/flyer-*.json", (route) => route.fulfill({ body: twisted() }));
  await page.goto(`${hosted}#example:flyer`);
  await expect(page.getByText("A power with a price")).toBeVisible();
  const choosing = page.getByRole("listitem").filter({ hasText: /^ Choosing matters: shown/ });
  await expect(choosing).toContainText("Chooses59.0Never uses it12.0Always uses it20.0");
  const card = readFileSync(await studio.download("Card", workshop.folder), "utf8");
  expect(card).toContain("when the second button goes down:");

  // The page can be swiped over a game until the game is being played.
  const game = studio.game.locator("body");
  await expect(game).toHaveCSS("touch-action", "manipulation");
  await studio.game.getByRole("button", { name: "Play", exact: true }).click();
  await expect(game).toHaveCSS("touch-action", "none");
  await studio.press("Watch the bot");
  await expect(studio.game.locator("#tip")).toContainText("Phase: Veils bar the way.");

  await studio.button("Pin Phase").dblclick();
  await expect(page).toHaveURL(/#mothlight-1$/);
  await expect(studio.button("Pin Phase")).toHaveAttribute("aria-pressed", "true");
  await studio.follow("Lineages");
  await expect(page.getByRole("region", { name: "Your lineages" }).getByRole("link")).toHaveCount(
    1,
  );
});

test.describe("with a server that comes and goes", () => {
  test.use({ expectedErrors: [/status of (404|422)|ERR_FAILED/] });

  test("notices name no flag or path, and last no longer than their cause", async ({
    page,
    studio,
    served,
  }) => {
    await page.goto(`${served}#gone-7`);
    await expect(studio.alert).toHaveText(/^It is not here\.[^/`]+$/);
    await studio.follow("Lineages");
    await studio.start("tetris", 2);
    await expect(studio.alert).toHaveText(/^No base game answers[^-]+$/);

    await page.route("**/api/**", (route) => route.abort());
    await studio.press("Evolve");
    await expect(studio.alert.last()).toContainText("Oddforge is not answering.");
    await page.unrouteAll();
    await page.evaluate(() => dispatchEvent(new Event("focus")));
    await expect(studio.alert).toHaveCount(0);
  });
});

test("the browser's store of the first format opens whole", async ({ page, studio, hosted }) => {
  const frozen = JSON.parse(read("web/tests/evolve/fixtures/stored-v1.json"));
  frozen.files = [["mothlight-1", LINEAGE]];
  await page.goto(`${hosted}../world/icon.svg`);
  await page.evaluate(async (frozen) => {
    const opening = indexedDB.open("oddforge-studio", 1);
    opening.onupgradeneeded = () => {
      for (const [name, rows] of Object.entries(frozen)) {
        const store = opening.result.createObjectStore(name, { autoIncrement: name === "batches" });
        for (const [key, value] of rows) store.put(value, key);
      }
    };
    await new Promise((done) => opening.addEventListener("success", done));
    opening.result.close();
  }, frozen);
  await page.goto(hosted);
  await page.getByRole("link", { name: "Your choice" }).click();
  await studio.press(/^Keep (?!none)/);
  await expect(studio.version(3)).toContainText("Whisker bloom");
  await expect(page.getByText("These scores are the earlier judge's")).toBeVisible();
  await studio.follow("Archive");
  await studio.press("Merged");
  await expect(page.getByRole("search")).toContainText("3 mechanics");
});

for (const where of ["served", "hosted"]) {
  test.describe(where, () => {
    // The browser logs each refusal by the server.
    test.use({ expectedErrors: [/status of 422/] });

    test("files are taken, or refused with the reason", async ({
      page,
      studio,
      served,
      hosted,
    }) => {
      await page.goto({ served, hosted }[where]);
      const flyer = read("content/games/flyer.rules");
      for (const [name, text, reason] of [
        ["typo.rules", flyer.replace("on press", "on pres"), /line \d+.*Did you mean `press`/i],
        ["cut.json", LINEAGE.slice(0, 2000), /cut short/],
        ["tree.json", LINEAGE.replace('"number":2', '"number":5'), /damaged: version 2/],
        ["pool.json", ARCHIVE.replace("on full shine", "on ful shine"), /in mechanic 3/],
        ["game.zip", "PK\x03\x04\0\0", /unpack it/],
      ]) {
        await studio.upload(name, text);
        await expect(studio.alert).toContainText(name);
        await expect(studio.alert).toContainText(reason);
      }
      await studio.upload(
        "broken.html",
        "<!doctype html><canvas></canvas><script>let = (</script>",
      );
      await expect(
        page.getByText(where === "served" ? /It has \d fault/ : /only by Oddforge on your own/),
      ).toBeVisible();
      await studio.upload(
        "mine.rules",
        Buffer.from(`\uFEFF${flyer.replace("Mothlight", "<b>Mine")}`, "utf16le"),
      );
      await expect(page.getByText("Starts from <b>Mine.")).toBeVisible();
      await expect(page.getByRole("region", { name: "Your lineages" })).toBeHidden();

      // Both screens take files, so each must have arrived before one is given to it.
      await studio.follow("Archive");
      await expect(page.getByRole("heading", { name: "Archive", level: 1 })).toBeVisible();
      for (const said of ["added: 3. Already here: 0", "added: 0. Already here: 3"]) {
        await studio.upload("pool.json", ARCHIVE);
        await expect(page.getByText(said)).toBeVisible();
      }
      await page.getByRole("searchbox").fill("rising lul");
      await expect(page.getByRole("listitem").first()).toContainText("Merged from pool.json");

      await studio.follow("Lineages");
      await expect(page.getByLabel("Name or describe a game")).toBeVisible();
      await studio.upload("theirs.json", LINEAGE);
      await expect(studio.version(2)).toBeVisible();
      const question = page.getByRole("dialog");
      await studio.press("Delete lineage");
      await expect(question).toContainText("and all its versions for good?");
      // The harmless answer has the focus.
      await page.keyboard.press("Enter");
      await expect(question).toBeHidden();
      await studio.press("Delete lineage");
      await question.getByRole("button", { name: "Delete lineage" }).click();
      await expect(page.getByRole("region", { name: "Examples" })).toBeVisible();
      await expect(page.getByRole("region", { name: "Your lineages" })).toBeHidden();
    });
  });
}
