// Checks one screen with axe, and for anything that is wider than its frame.

import axe from "axe-core";

export async function accessibilityFaults(page): Promise<string[]> {
  if (!(await page.evaluate("window.axe !== undefined"))) await page.evaluate(axe.source);
  return page.evaluate(async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    const serious = violations.filter(
      ({ impact }) => impact === "serious" || impact === "critical",
    );
    const frames = [...document.querySelectorAll("html, main, dialog, .pane, .topbar")];
    const wide = frames.filter((frame) => frame.scrollWidth > frame.clientWidth + 1);
    return [
      ...serious.map(({ id, nodes }) => `${id}: ${nodes[0].target}`),
      ...wide.map((frame) => `too wide: ${frame.tagName} ${frame.className}`),
    ];
  });
}
