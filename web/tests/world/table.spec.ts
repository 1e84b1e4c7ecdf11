// A whole evening: prepare, print, play, reveal to the second window, tick off, undo.

import { writeFileSync } from "node:fs";
import { accessibilityFaults } from "./accessibility.ts";
import { expect, test } from "./app.ts";

/** How many pages a pack takes on A4 and on Letter. */
async function pagesOf(context, html: string) {
  const page = await context.newPage();
  await page.setContent(html);
  const counts = [];
  for (const format of ["A4", "Letter"])
    counts.push((await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g).length);
  await page.close();
  return counts;
}

test("prepare, print, play, reveal to the second window, tick off, undo", async ({
  app,
  page,
  context,
  host,
}) => {
  host.replaced.set(
    "public-url.js",
    'window.ODDFORGE_PUBLIC_URL = "https://example.invalid/game/"',
  );
  await app.forge("2026");
  await app.visit("At the table");
  await page.getByLabel("Their level").fill("3");
  await app.press("Prepare");
  await expect(page.locator(".pack-hooks .topic")).toHaveCount(3);
  const prepared = await app.world();
  const [quest, other] = prepared.sessao.missao_ids.map((id) =>
    prepared.missoes.find((it) => it.id === id),
  );
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(quest.titulo);
  await expect(page.locator(".plan-map [data-room]").first()).toBeVisible();
  expect(await accessibilityFaults(page)).toEqual([]);

  await app.press("Print");
  for (const count of await pagesOf(context, (await app.download("Download")).text))
    expect([2, 3, 4]).toContain(count);

  const opened = page.waitForEvent("popup");
  await app.press("Second window");
  const tv = await opened;
  await expect(tv.locator("figure > svg")).toBeVisible();

  await app.button("Show to the players", page.locator(".pack-handout")).click();
  await expect(tv.locator(".players-card")).toContainText(quest.objetivo);
  await expect(tv.getByRole("img", { name: "QR code" })).toBeInViewport({ ratio: 1 });
  const link = await app.dialog.getByRole("link").getAttribute("href");
  const phone = await context.newPage();
  await phone.goto(link.replace("https://example.invalid/game/", host.url));
  await expect(phone.getByRole("heading")).toHaveText(quest.titulo);
  expect(await phone.locator("p").allTextContents()).toEqual(
    await tv.locator("p").allTextContents(),
  );
  await phone.close();
  await app.press("Close");

  const room = page.locator("#room-2");
  // What a quest's script adds to the room's words, on a new line, is the game master's to read out.
  const paragraphs = await room.locator("p").allTextContents();
  const [aloud, ...keyed] = paragraphs.flatMap((it) => it.split("\n"));
  await page.locator('.plan-map [data-room="2"]').first().click();
  await expect(tv.locator("footer")).toContainText(aloud);
  await expect(room).toBeInViewport();
  const [unseen] = (await page.locator("#room-1 p").first().textContent()).split("\n");
  for (const secret of [...keyed, unseen, quest.complicacao, other.titulo])
    expect(await tv.content()).not.toContain(secret);
  await app.press("Cover the room");
  await expect(tv.locator("footer")).toBeHidden();

  const tracker = page.getByRole("region", { name: "Initiative" });
  await tracker.getByLabel("Hero or foe").fill("Bo");
  await app.press("Join");
  await expect(tracker.getByLabel("Initiative: Bo")).toHaveValue("");
  await app.button("Add to initiative", page.locator(".pack-numbers")).first().click();
  const foe = tracker.getByRole("listitem").first();
  const health = Number((await foe.locator("small").textContent()).split("/")[0]);
  await foe.getByLabel(/^Amount/).fill("3");
  await foe.getByLabel(/^Damage/).click();
  await expect(foe).toContainText(`${health - 3}/${health}`);

  await page.getByRole("textbox", { name: "Dice" }).fill("3d1+4");
  await app.press("Roll");
  await expect(page.locator(".dice li b")).toHaveText("7");
  await page.getByLabel("Something to remember").fill("Bo owes the mule");
  await app.press("Jot");
  await expect(page.locator(".jottings p")).toHaveText("- Bo owes the mule");
  await app.press("Guard");
  await app.press("Keep in the world");
  await expect(app.status).toContainText("Kept");
  const before = await app.world();
  expect(before.npcs).toHaveLength(prepared.npcs.length + 1);

  await app.press("What happened");
  for (const key of ["A1", "B-taken", "journey", "room1", "beaten"])
    await app.dialog.locator(`[value="${key}"]`).check();
  const today = await tv.locator("header").textContent();
  await app.press("Tell the world");
  await expect(page.getByRole("region", { name: "What changed" })).toContainText(quest.titulo);
  await expect(tv.locator("header")).not.toHaveText(today);
  const after = await app.world();
  const stateOf = ({ id }) => after.missoes.find((it) => it.id === id).estado;
  expect([quest, other].map(stateOf)).toEqual(["concluída", "em andamento"]);
  await app.button("Undo", page.locator(".topbar")).click();
  await expect(tv.locator("header")).toHaveText(today);
  expect(await app.world()).toEqual(before);
});

test("as one file with no network, a quest is prepared from its page, and its code is plain text", async ({
  app,
  page,
  context,
  host,
}, info) => {
  const file = info.outputPath("worldforge.html");
  writeFileSync(file, host.file("world/worldforge.html"));
  await context.setOffline(true);
  await page.goto(`file://${file}#/new`);
  await page.getByLabel("Seed", { exact: true }).fill("7");
  await app.press("Forge");
  await app.skipForging();
  await app.visit("Quests");
  await app.rows.first().click();
  const title = await app.record.getByRole("heading", { level: 2 }).textContent();
  await expect(app.record.locator(".primary")).toHaveText(["Prepare"]);
  await app.press("Prepare");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
  const opened = page.waitForEvent("popup");
  await app.press("Second window");
  await app.button("Show to the players", page.locator(".pack-handout")).click();
  await expect(app.dialog).toContainText("The code is this text");
  await expect((await opened).getByRole("heading")).toHaveText(title);
});
