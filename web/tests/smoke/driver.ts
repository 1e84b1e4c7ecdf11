// As much of WebDriver as the smoke test needs. Playwright drives only its own builds of these browsers.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect } from "@playwright/test";

export const BROWSERS = {
  firefox: {
    program: "geckodriver",
    wanted: { "moz:firefoxOptions": { prefs: { "webgl.force-enabled": true } } },
  },
  webkit: { program: "WebKitWebDriver", wanted: {} },
};

const JSON_BODY = { "content-type": "application/json" };
const PATIENCE = { timeout: 60_000, intervals: [500] };

async function freePort(): Promise<number> {
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

export class Driver {
  #process?: ChildProcess;
  #url = "";

  async start({ program, wanted }: { program: string; wanted: object }) {
    const port = await freePort();
    this.#process = spawn(program, [`--port=${port}`], { stdio: "ignore", detached: true });
    this.#url = `http://127.0.0.1:${port}`;
    await expect(() => this.#send("/status")).toPass(PATIENCE);
    const { sessionId } = await this.#send("/session", { capabilities: { alwaysMatch: wanted } });
    this.#url += `/session/${sessionId}`;
  }

  async close() {
    await fetch(this.#url, { method: "DELETE" }).catch(() => {});
    if (this.#process?.pid) process.kill(-this.#process.pid);
  }

  async #send(route: string, body?: object) {
    const request = body && { method: "POST", headers: JSON_BODY, body: JSON.stringify(body) };
    const response = await fetch(this.#url + route, request);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${route}: ${value.error} ${value.message}`);
    return value;
  }

  async open(url: string, width: number, height: number) {
    await this.#send("/window/rect", { width, height });
    await this.#send("/url", { url });
  }

  value(expression: string) {
    return this.#send("/execute/sync", { script: `return ${expression}`, args: [] });
  }

  /** Waits until the text of the first such element matches. */
  async reads(selector: string, text: RegExp) {
    const read = () => this.value(`document.querySelector('${selector}')?.innerText ?? ""`);
    await expect.poll(read, PATIENCE).toMatch(text);
  }

  /** Clicks the first shown element of this kind whose text matches, once there is one. */
  async click(selector: string, text = /(?:)/) {
    await expect(async () => {
      const element = await this.value(`[...document.querySelectorAll('${selector}')]
        .find((it) => it.getClientRects().length && ${text}.test(it.textContent))`);
      await this.#send(`/element/${Object.values(element)[0]}/click`, {});
    }).toPass(PATIENCE);
  }

  async hold(value: string, duration: number) {
    const actions = [
      { type: "keyDown", value },
      { type: "pause", duration },
      { type: "keyUp", value },
    ];
    await this.#send("/actions", { actions: [{ type: "key", id: "keys", actions }] });
  }

  async screenshot(): Promise<Buffer> {
    return Buffer.from(await this.#send("/screenshot"), "base64");
  }
}
