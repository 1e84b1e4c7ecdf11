// A language model's draft of a record, asked for through `oddforge serve` from a mock service.

import { once } from "node:events";
import { createServer } from "node:http";
import { expect, test } from "./app.ts";
import { fixture } from "./worlds.ts";

test("a draft is off until asked for, sends what it shows, and is kept only when accepted", async ({
  app,
  page,
  workshop,
}) => {
  const heard = [];
  const service = createServer(async (request, response) => {
    heard.push(JSON.parse(Buffer.concat(await request.toArray()).toString()));
    const choices = [{ delta: { content: "<b>Tall</b>" }, finish_reason: "stop" }];
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(`data: ${JSON.stringify({ choices })}\n\ndata: [DONE]\n\n`);
  });
  await once(service.listen(0, "127.0.0.1"), "listening");
  const base = `http://127.0.0.1:${service.address().port}/v1`;
  await page.goto(
    `${await workshop.serve("--model", "openai:m", "--base-url", base)}world/#/library`,
  );
  await app.import("old.json", fixture("world-2.json"));
  const npc = (await app.world()).npcs[1];
  await app.open("Characters", npc.nome);
  await expect(app.button("Expand")).toBeHidden();
  await app.settings("Data & backup");
  await page.getByLabel("Offer “Expand” on records").check();
  await app.open("Characters", npc.nome);
  await app.press("Expand");
  await expect(app.dialog).toContainText("openai:m, at 127.0.0.1");
  await expect(page.locator(".brief")).toContainText(npc.aparencia);
  const shown = await page.locator(".brief").textContent();
  expect([shown.includes(npc.segredo), heard]).toEqual([false, []]);
  await app.press("Send");
  await expect(app.dialog.getByRole("textbox")).toHaveValue("<b>Tall</b>");
  expect(heard[0].messages.map(({ content }) => content).join("\n\n")).toBe(shown);
  expect((await app.world()).npcs[1]).toEqual(npc);
  await app.dialog.getByRole("textbox").fill("<b>Tall</b>, and tired.");
  await app.press("Add to my notes");
  await expect(app.record.locator(".markdown")).toHaveText("<b>Tall</b>, and tired.");
  service.close();
});
