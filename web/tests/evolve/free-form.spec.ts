// A free-form lineage in the studio. Its game and the replies are model-written.

import { once } from "node:events";
import { createServer } from "node:http";
import { expect, test } from "./studio.ts";

const GAME = `<!doctype html><button>Taps: 0</button><script>
let taps = Number(localStorage.getItem("taps"));
function tap() {
  taps += 1;
  localStorage.taps = taps;
}
document.querySelector("button").addEventListener("click", (event) => {
  tap();
  event.target.textContent = "Taps: " + localStorage.getItem("taps");
});
</script>`;

const mechanic = (name, hint) => ({ name, rule: hint, hint, functions: [name] });
const REPLIES = {
  "Take stock": { title: "<i>Taps</i>", concept: "Tap.", mechanics: [mechanic("tap", "Tap it.")] },
  "Plan version 2": {
    concept: "Rest.",
    twist: { pressure: "Taps tire.", answer: "Wait.", cost: "Time passes." },
    add: [mechanic("rest", "Wait for more.")],
  },
};

test("a user's game is checked, given to a model and played, and a fallback is shown as one", async ({
  page,
  studio,
  workshop,
}) => {
  const service = createServer(async (request, response) => {
    const prompt = Buffer.concat(await request.toArray()).toString();
    const reply = Object.entries(REPLIES).find(([words]) => prompt.includes(words))?.[1];
    const message = { content: reply ? JSON.stringify(reply) : "NO CHANGES" };
    response.end(JSON.stringify({ choices: [{ message, finish_reason: "stop" }] }));
  });
  await once(service.listen(0, "127.0.0.1"), "listening");
  const model = [
    "--model",
    "openai:toy",
    "--base-url",
    `http://127.0.0.1:${service.address().port}`,
  ];
  await page.goto(`${await workshop.serve("--static-only", "--store", "free", ...model)}studio/`);
  await studio.upload("taps.html", GAME);
  await expect(page.getByRole("region", { name: "taps.html" })).toContainText("No fault was found");
  await studio.start("", 2);
  await expect(studio.version(2)).toContainText("Fallback");
  service.close();

  await expect(page.getByRole("heading", { name: "<i>Taps</i>" })).toBeVisible();
  await expect(page.getByRole("listitem").filter({ hasText: "Rest" })).toContainText(
    "not realised",
  );
  await studio.follow("Repairs and tokens");
  await expect(page.getByText("rest could not be built").first()).toBeVisible();
  await expect(page.getByRole("row", { name: /^planner [1-9]/ })).toBeVisible();
  const button = studio.game.getByRole("button");
  await button.click();
  await expect(button).toHaveText("Taps: 1");
});
