// Sound, measured at the speakers' end of the audio graph.

import { battle, button, expect, test } from "./arms.ts";

test("sound plays, obeys its switch, and returns after another tab", async ({ page }) => {
  await page.addInitScript(() => {
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (to, ...rest) {
      if (to instanceof AudioDestinationNode)
        window.ear = connect.call(this, new AnalyserNode(this.context));
      return connect.call(this, to, ...rest);
    };
  });
  const loudness = () =>
    page.evaluate(() => {
      probe.pass(0.1);
      const samples = new Float32Array(ear.fftSize);
      ear.getFloatTimeDomainData(samples);
      return Math.max(...samples);
    });
  const show = (visible) =>
    page.evaluate((visible) => {
      Object.defineProperty(document, "hidden", { value: !visible, configurable: true });
      document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    }, visible);
  const often = { intervals: [60] };

  await battle(page);
  await expect.poll(loudness, often).toBeGreaterThan(0.02);
  await button(page, "Sound").click();
  await expect.poll(loudness, often).toBe(0);
  await button(page, "Sound").click();

  await show(false);
  await expect.poll(() => page.evaluate("ear.context.state")).toBe("suspended");
  await show(true);
  await expect.poll(() => page.evaluate("ear.context.state")).toBe("running");
  await button(page, "Resume").click();
  await expect.poll(loudness, often).toBeGreaterThan(0.02);
});
