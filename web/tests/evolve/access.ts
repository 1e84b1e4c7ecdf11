// Runs axe on every screen of the studio, and looks for anything too wide or left unfilled.

import axe from "axe-core";
import { ARCHIVE, expect, freeForm, LINEAGE, read, test, twisted } from "./studio.ts";

const PLAN = {
  concept: "Herd fog.",
  twist: { pressure: "It spreads.", answer: "Shine.", cost: "Oil." },
  add: [{ name: "beam", rule: "Light moves fog.", hint: "Shine.", functions: ["shine"] }],
};

/** Declares the test for one language and one size of window. */
export function testAccessibility(language: string, width: number, height: number) {
  test.describe(`${language}, ${width} px`, () => {
    test.use({ locale: language, viewport: { width, height }, reducedMotion: "reduce" });

    test("every screen of the studio is accessible", async ({ page, studio, served }) => {
      const [words, faults] = [JSON.parse(read(`content/studio/${language}.json`)), []];
      const check = async (screen: string, sign: string) => {
        await page.locator(sign).first().waitFor();
        if (!(await page.evaluate("window.axe !== undefined"))) await page.evaluate(axe.source);
        const found = await page.evaluate(async () => {
          const { violations } = await axe.run({ resultTypes: ["violations"], iframes: false });
          const serious = violations.filter((it) => ["serious", "critical"].includes(it.impact));
          const isWide = document.documentElement.scrollWidth > innerWidth;
          const unfilled = /\{\w+\}|undefined|NaN/.exec(document.querySelector("main").textContent);
          return [
            ...serious.map((it) => `${it.id}: ${it.nodes[0].target}`),
            isWide && "too wide",
            unfilled?.[0],
          ];
        });
        faults.push(...found.filter(Boolean).map((fault) => `${screen}: ${fault}`));
      };

      await page.goto(served);
      await page.getByLabel(words.prompt).fill(words.promptExample);
      await studio.upload("broken.html", "<canvas></canvas><script>let = (</script>");
      await check("start", ".report li");
      await studio.upload("theirs.json", LINEAGE);
      await check("finalists", ".finalists h3:not(:empty)");
      await studio.follow(words.lineages);
      await studio.upload("twisted.json", twisted());
      for (const [tab, sign] of [
        ["overview", ".parts"],
        ["changes", "ins"],
        ["taste", ".taste li p"],
        ["edit", ".cm-line"],
      ]) {
        await studio.follow(words[`tab.${tab}`]);
        await check(tab, sign);
      }
      await studio.follow(words.archive);
      await studio.upload("pool.json", ARCHIVE);
      await check("archive", ".chip.merged");
      await studio.follow(words.lineages);
      // The archive's screen takes files too, so it must be gone first.
      await page.getByLabel(words.prompt).waitFor();
      await studio.upload("page.json", freeForm("<p>A page"));
      await studio.follow(words["tab.model"]);
      await check("model", ".tokens");
      await studio.follow(words["tab.overview"]);
      await studio.press(words.recordRun);
      await check("recording", ".recording iframe");
      await studio.follow(words.lineages);
      await page.getByLabel(words.prompt).fill("fog");
      await studio.press(words.useChat);
      await page.getByLabel(words.letMeChoosePlans).check();
      await studio.press(words.evolve);
      await page
        .getByLabel(words["chat.reply"], { exact: true })
        .fill(JSON.stringify({ plans: [PLAN] }));
      await check("chat", ".chat");
      await studio.press(words["chat.send"]);
      await check("plans", ".plans li");
      expect(faults).toEqual([]);
    });
  });
}
