// Every screen and dialog of the app, in either language and at any width.

import { expect } from "./app.ts";
import { wordsOf } from "./words.ts";

export async function tour(app, language: string, look: (name: string) => Promise<void>) {
  const { page } = app;
  const { phrases: say, mapTools } = wordsOf(language);
  const stop = async (name: string, ready: string) => {
    await expect(page.locator(ready).filter({ visible: true }).first()).toBeVisible();
    await look(name);
  };
  const dialog = async (name: string, button: string | RegExp, ready = "dialog") => {
    await app.button(button).filter({ visible: true }).first().click();
    await stop(name, ready);
    await page.keyboard.press("Escape");
  };

  await page.goto("world/");
  await stop("first run", "form");
  await app.press(say.understood);
  await page.getByLabel(say.seed).fill("2026");
  await app.press(say.forge);
  await stop("forging", ".forging .painted");
  await app
    .button(say.skip)
    .click({ timeout: 2000 })
    .catch(() => {});
  await expect(page.locator(".dashboard")).toBeVisible();
  const home = page.url();
  const visit = async (name: string, path: string, ready: string) => {
    await page.goto(path.startsWith("#") ? `world/${path}` : `${home}${path}`);
    await stop(name, ready);
  };

  await page.goto(`${home}/eventos`);
  await page.getByLabel(say.turnsToAdvance, { exact: true }).fill("6");
  await app.press(say.advanceMany);
  await page.locator(".digest summary").first().click();
  await stop("digest", ".digest .trend");
  await app.press(say.addNote);
  await page.locator("dialog input").first().fill("Session 1");
  await app.press(say.save);
  await expect(page.locator("dialog")).toBeHidden();
  await visit("timeline", "/eventos", ".timeline li");
  await visit("dashboard", "", ".widget-map .painted");
  await page.locator(".widget-backup").scrollIntoViewIfNeeded();
  await stop("widgets", ".widget-backup");
  if (await app.button(say.menu).isVisible()) {
    await app.press(say.menu);
    await stop("drawer", ".sidebar");
    await app.visit(say.dashboard);
  }
  await dialog("exports", say.export);
  await page.keyboard.press("Control+k");
  await page.keyboard.type("ar");
  await stop("palette", "[role=option] small:not(:empty)");
  await page.keyboard.press("Escape");

  await visit("map", "/map", ".names a");
  await app.press(mapTools.measure);
  for (const [label, city] of [
    [say.from, 0],
    [say.to, 7],
  ]) {
    await page.getByRole("combobox", { name: label, exact: true }).click();
    await page.getByRole("option").nth(city).click();
  }
  await stop("distance", ".measure p b");
  await app.press(mapTools.explore);
  await visit("journey", "/map/journey/cidades/cidade-002", ".day");
  await visit("calendar", "/calendar", ".month");
  await dialog("calendar form", say.editCalendar);
  await visit("map record", "/map/cidades/cidade-001", ".record");

  await page.goto(`${home}/npcs`);
  await app.press(say.filters);
  await stop("characters", ".filters select");
  await page.goto(`${home}/npcs/npc-0002`);
  await app.press(say.writeNotes);
  const city = await page.locator(".facts a").first().textContent();
  await app.record
    .getByRole("textbox")
    .fill(
      `## Session 1\nMet in ${city}, and **lied** about it.\n\n- [x] owes 40 coins\n- [ ] the [[missing ledger]]`,
    );
  await stop("writing notes", ".notes textarea");
  await app.press(say.saveNotes);
  await stop("character", ".markdown");
  await dialog("character form", say.edit);
  await dialog("relation form", say.relate);
  await visit("kingdom", "/reinos/reino-01", ".trend");
  await visit("city", "/cidades/cidade-001", ".trend");
  await dialog("delete", say.delete);
  await visit("quest", "/missoes/missao-002", ".facts");
  await page.locator(".ending").last().scrollIntoViewIfNeeded();
  await stop("endings", ".ending");
  await dialog("quest form", say.edit);
  await visit("scheme", "/tramas/trama-01", ".step");
  await dialog("scheme form", say.edit);
  await visit("chronicle", "/chronicle", ".aloud");
  await visit("graph", "/relacoes/~", ".person");
  for (const record of [
    "monstros/monstro-01",
    "lugares/lugar-001",
    "faccoes/faccao-01",
    "rumores/rumor-001",
    "eventos/evento-0001",
  ]) {
    await visit(record.split("/")[0], `/${record}`, ".facts");
  }
  await visit("no party", "/herois/~", ".record .primary");
  await app.press(say.formParty);
  await stop("recruit", ".callings");
  await page.locator("[name=level]").fill("3");
  await app.press(say.muster);
  await stop("party", ".party .verdict");
  await visit("hero", "/herois/heroi-01", ".assets li");
  await dialog("item form", say.addItem, "dialog option:checked, dialog .hint");
  await visit("shop", "/shop/cidade-001", ".price");
  await visit("lineup", "/fight/missao-001", ".chances");
  await app.press(say.firstRound);
  await stop("fight", ".rounds li");
  await app.press(say.resolveFight);
  await stop("aftermath", ".aftermath");
  await visit("bring", "/bring", ".bringing .card");
  await page.getByLabel(say.chooseFiles).setInputFiles({
    name: "npcs.csv",
    mimeType: "text/csv",
    buffer: Buffer.from(
      "Name,Town,Job,Age,Drink\nMara Vell,Ford,ferrywoman,old,Only with [[Nobody]]",
    ),
  });
  await stop("preview", ".changes li");
  await app.press(say.playerView);
  await app.button(say.leavePlayerView).waitFor();
  await visit("player view", "/npcs/npc-0001", ".facts");
  await app.press(say.leavePlayerView);
  await app.button(say.showSecrets).click();
  await app.button(say.playerView).waitFor();

  await visit("library", "#/library", ".shelf img");
  await dialog("snapshots", new RegExp(`^${say.snapshots}`), "dialog li");
  await visit("profile", "#/settings/profile", ".cover");
  await visit("appearance", "#/settings/look", ".entries");
  await visit("data", "#/settings/data", "[name=email]");
  await visit("about", "#/settings/about", "ul.tools");
  for (const legal of ["terms", "privacy", "cookies", "security"])
    await visit(legal, `#/settings/about/${legal}`, ".markdown");
  await visit("missing world", "#/w/none", ".fault");
}
