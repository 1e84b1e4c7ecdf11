// A lineage grown through a chat window, with a choice of plans. The replies are model-written.

import { expect, read, test } from "./studio.ts";

const SCRIPT = read("crates/oddforge/tests/fixtures/lantern.script").split("\n=== ");
const scripted = (heading: string) =>
  SCRIPT.find((it) => it.startsWith(heading)).replace(/.*\n(<think>.*\n)?/, "");

test.use({ permissions: ["clipboard-read", "clipboard-write"], expectedErrors: [/status of 422/] });

test("a designer with only a chat window chooses a plan, and carries its prompts to a game", async ({
  page,
  studio,
  served,
}) => {
  const chat = page.getByRole("region", { name: "The prompt that waits" });
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  async function answer(agent: string, reply: string) {
    await expect(chat.getByRole("heading", { name: agent })).toBeVisible();
    await expect(studio.button("Paste the reply")).toBeEnabled();
    await page.evaluate((text) => navigator.clipboard.writeText(text), reply);
    await studio.button("Paste the reply").press("Enter");
  }

  await page.goto(served);
  await studio.press("Use my chat window");
  await page.getByLabel("Let me choose from three plans").check();
  await studio.start("sparks", 1);
  await studio.press("Copy the prompt");
  await expect(studio.button("Paste the reply")).toBeFocused();
  expect(await clipboard()).toMatch(/^You are the planner.*<idea>\nsparks\n/s);
  await page.keyboard.press("Enter");
  await expect(studio.alert).toContainText("The reply is the prompt itself");

  const plan = JSON.parse(scripted("planner | Plan version 1"));
  const other = { ...plan, concept: "<b>Tide</b>", add: [{ ...plan.add[0], name: "tide" }] };
  await answer("The planner", JSON.stringify({ plans: [other, plan] }));
  await expect(page.getByRole("listitem", { name: "Tide" })).toContainText("<b>Tide</b>");
  await page.getByLabel("Your note on the plans").fill("Gentle.");
  await studio.press("Build Catching");

  await answer("The skeleton builder", "Sorry, no.");
  await expect(chat.getByRole("alert")).toContainText("neither a whole file nor an edit");
  await expect(studio.button("Copy the correction")).toBeFocused();
  const box = chat.getByLabel("The reply");
  await expect(box).toHaveValue("Sorry, no.");
  await box.fill(scripted("skeleton"));
  await page.reload();
  await expect(chat).toContainText("Version 1 of 1 · prompt 2");
  await studio.press("Send the reply");

  await answer("The features builder", scripted("features"));
  await answer("The visuals builder", scripted("visuals"));
  await answer("The evaluator", scripted("evaluator"));
  await answer("The reflector", scripted("reflector |\n"));
  await expect(studio.game.locator("canvas")).toBeVisible();
  await expect(chat).toBeHidden();
  await studio.follow("Taste and memory");
  await expect(page.getByText("You chose Catching. You passed over Tide.")).toContainText(
    "Gentle.",
  );
  await studio.press("Evolve version 1");
  await expect(chat).toContainText("Version 2 of 2 · prompt 1");
});
