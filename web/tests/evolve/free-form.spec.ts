// A free-form lineage in the studio. Its game and the replies are model-written.

import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, test } from "../workshop.ts";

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
  "Plan version 2": { concept: "Rest.", add: [mechanic("rest", "Wait for more.")] },
};

test("a user's game plays in the frame, and a fallback is shown as one", async ({
  page,
  workshop,
}) => {
  const service = createServer(async (request, response) => {
    const prompt = Buffer.concat(await request.toArray()).toString();
    const reply = Object.entries(REPLIES).find(([words]) => prompt.includes(words))?.[1];
    const message = { content: reply ? JSON.stringify(reply) : "NO CHANGES" };
    response.end(JSON.stringify({ choices: [{ message, finish_reason: "stop" }] }));
  });
  await once(service.listen(0, "127.0.0.1"), "listening");
  writeFileSync(join(workshop.folder, "taps.html"), GAME);
  const run = workshop.runWith(
    { ODDFORGE_CHROMIUM: "", OPENAI_API_KEY: "" },
    ..."evolve --from taps.html --generations 2 --store free --model openai:toy".split(" "),
    ...["--base-url", `http://127.0.0.1:${service.address().port}`],
  );
  await expect(run).rejects.toThrow("every new version fell back");
  service.close();

  await page.goto(`${await workshop.serve("--store", "free")}studio/`);
  await expect(page.getByRole("navigation", { name: "Lineages" })).toContainText("<i>Taps</i>");
  await expect(page.getByRole("link", { name: /Version 2.*Fallback/ })).toBeVisible();
  await expect(page.getByText("rest could not be built").first()).toBeVisible();
  const button = page.frameLocator("iframe").getByRole("button");
  await button.click();
  await expect(button).toHaveText("Taps: 1");
});
