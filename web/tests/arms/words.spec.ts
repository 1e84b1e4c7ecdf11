// Every language is complete, and every glyph comes from a bundled font.

import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "../workshop.ts";
import { button, visit } from "./arms.ts";

const FOLDER = "../content/arms";

function flatten(value, path = "") {
  if (typeof value === "string") return [[path, value]];
  return Object.entries(value).flatMap(([key, inner]) => flatten(inner, `${path}/${key}`));
}

const languages = Object.fromEntries(
  readdirSync(FOLDER).map((name) => {
    const words = JSON.parse(readFileSync(`${FOLDER}/${name}`, "utf8"));
    return [words.code, new Map(flatten(words))];
  }),
);

test("each language has every line, with the same blanks, and describes all 22 toys", () => {
  const blanks = (text) => (text?.match(/\{\w+\}/g) ?? []).sort();
  const numbers = readFileSync("../content/arena/numbers.toml", "utf8");
  const toys = [...numbers.matchAll(/\[\[(?:heroes|weapons)\]\]\nid = "(.+)"/g)].map(
    ([, id]) => id,
  );
  expect(toys).toHaveLength(22);
  for (const [code, lines] of Object.entries(languages)) {
    for (const [path, english] of languages.en) {
      expect(lines.get(path), code + path).toBeTruthy();
      expect(blanks(lines.get(path)), code + path).toEqual(blanks(english));
    }
    const fields = ["about", "style", "weakness", ...(code === "en" ? [] : ["name"])];
    const paths = toys.flatMap((id) => fields.map((field) => `/toys/${id}/${field}`));
    expect(
      paths.filter((path) => !lines.get(path)),
      code,
    ).toEqual([]);
  }
});

test("Japanese is chosen in the header, and no glyph falls back to a system font", async ({
  page,
}) => {
  await visit(page);
  await button(page, "日本語").click();
  await expect(page.locator("html")).toHaveAttribute("lang", "ja");
  await expect(page.getByRole("radio", { name: "アストロキャット" })).toBeChecked();

  const text = `${Object.values(languages).flatMap((lines) => [...lines.values()])}×0123456789`;
  const fonts = ["500 9px var(--body)", "700 9px var(--body)", "9px var(--display)"];
  await page.evaluate(
    async ([text, fonts]) => {
      for (const font of fonts) {
        const sample = Object.assign(document.createElement("p"), { textContent: text });
        sample.className = "sample";
        sample.style.font = font;
        document.body.append(sample);
        sample.getBoundingClientRect();
      }
      await Promise.all([...document.fonts].map((face) => face.load()));
      await new Promise(requestAnimationFrame);
    },
    [text, fonts],
  );
  const session = await page.context().newCDPSession(page);
  await session.send("DOM.enable");
  await session.send("CSS.enable");
  const { root } = await session.send("DOM.getDocument");
  const query = { nodeId: root.nodeId, selector: ".sample" };
  const { nodeIds } = await session.send("DOM.querySelectorAll", query);
  expect(nodeIds).toHaveLength(3);
  for (const nodeId of nodeIds) {
    const used = (await session.send("CSS.getPlatformFontsForNode", { nodeId })).fonts;
    expect(
      used.map(({ isCustomFont }) => isCustomFont),
      JSON.stringify(used),
    ).toEqual([true, true]);
  }
});
