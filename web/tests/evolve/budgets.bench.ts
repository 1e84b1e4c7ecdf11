// The studio against its budgets, with 1,000 versions and 10,000 mechanics, over each back end.

import { medianAtMost } from "../budget.ts";
import { expect, read, test } from "./studio.ts";

test.use({ throttlesGames: false });

const RUNS = 5;
const [VERSIONS, MECHANICS] = [1000, 10_000];

/** The hardest case: all in one lineage, which branches at every tenth version. */
function lineage(): string {
  const file = JSON.parse(read("content/examples/flyer.json"));
  const { notebook } = file.lineage;
  const [first, last] = [notebook.versions[0], notebook.versions.at(-1)];
  const id = (number: number) => `${notebook.id}-v${number}`;
  const made = notebook.versions.length;
  for (let number = made + 1; number <= VERSIONS; number++) {
    const parent = number % 10 ? id(number - 1) : first.id;
    const source = last.source.replace("gravity 1500", `gravity ${1500 + number / 1000}`);
    notebook.versions.push({ ...last, id: id(number), parent, number, source });
  }
  notebook.lessons = Array(Math.ceil(VERSIONS / (made - 1)))
    .fill(notebook.lessons)
    .flat();
  file.lineage.course.wanted = VERSIONS;
  return JSON.stringify(file);
}

/** Each has a structure of its own: one event, one test and a different set of actions. */
function archive(): string {
  const events = ["press", "lift", "pass goal", "pass hazard", "touch avatar pickup"];
  const numbers = [
    "avatar.x",
    "avatar.y",
    "avatar.vx",
    "avatar.vy",
    "avatar.size",
    "score",
    "gravity",
    "scroll",
    "pace",
    "lives",
    "ink",
    "goal.size",
  ];
  const mechanics = Array.from({ length: MECHANICS }, (_, index) => {
    const chosen = numbers.filter((_, bit) => (Math.floor(index / events.length) + 1) & (1 << bit));
    const rule = `on ${events[index % events.length]} if time > 3 do ${chosen.map((it) => `add 1 to ${it}`).join(", ")}`;
    const origin = { game: "Mothlight", version: "mothlight-1-v2" };
    return { rules: `rules 1 for arcade\nmechanic trick${index}x\n${rule}\nend`, origin };
  });
  return JSON.stringify({ oddforge: "archive", format: 1, mechanics });
}

for (const [where, name] of [
  ["served", "With `oddforge`"],
  ["hosted", "On a static host"],
]) {
  test(`the studio, ${where}`, async ({ page, studio, served, hosted }) => {
    const url = { served, hosted }[where];
    await page.addInitScript(() => {
      // When `selector` first shows `text`, laid out, in milliseconds since the navigation began.
      window.when = (selector, text = "") =>
        new Promise((resolve) => {
          const look = () => {
            if (!document.querySelector(selector)?.textContent.includes(text)) return;
            observer.disconnect();
            document.body.offsetHeight;
            resolve(performance.now());
          };
          const observer = new MutationObserver(look);
          observer.observe(document, { subtree: true, childList: true, characterData: true });
        });
      const sign = new URLSearchParams(location.search).get("sign");
      if (sign) window.opened = when(sign);
    });
    await page.goto(url);
    await studio.upload("archive.json", archive());
    await expect(page.getByText(`added: ${MECHANICS}.`)).toBeVisible({ timeout: 90_000 });
    await studio.upload("lineage.json", lineage());
    await page.waitForURL(/#mothlight/);

    for (const [screen, place, sign] of [
      ["the first screen", "", "[aria-labelledby=yours] .cover"],
      [`a lineage of ${VERSIONS} versions`, "mothlight-1", ".version .proof"],
      [`an archive of ${MECHANICS} mechanics`, "archive", ".archive li"],
    ]) {
      await medianAtMost(1000, `${name}: opening ${screen}`, RUNS, async () => {
        await page.goto("about:blank");
        await page.goto(`${url}?sign=${encodeURIComponent(sign)}#${place}`);
        return page.evaluate("opened");
      });
    }
    for (const [kind, ask] of [
      [
        "one mechanic",
        (index) => [`trick${index * 1500}x`, ".archive li", `Trick${index * 1500}x`],
      ],
      ["a ninth of them", (index) => [`trick${index}`, ".archive li", `Trick${index}`]],
    ]) {
      await medianAtMost(100, `${name}: a search that finds ${kind}`, RUNS, async (index) => {
        const [words, selector, text] = ask(index);
        await page.evaluate(
          ([selector, text]) => {
            window.took = new Promise((resolve) => {
              const watch = async ({ timeStamp }) =>
                resolve((await when(selector, text)) - timeStamp);
              addEventListener("input", watch, { once: true, capture: true });
            });
          },
          [selector, text],
        );
        await page.getByRole("searchbox").fill(words);
        return page.evaluate("took");
      });
    }
  });
}
