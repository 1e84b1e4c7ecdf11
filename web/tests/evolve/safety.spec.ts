// What a game in the studio's frame, and a page on another port, can reach. Both are model-written,
// and aim only at the studio under test and at a server that the test starts.

import { once } from "node:events";
import { createServer } from "node:http";
import { expect, freeForm, test } from "./studio.ts";

test.use({
  expectedErrors: [
    /Content Security Policy|Blocked|Unsafe attempt|CORS|Failed to load|Refused to|sandbox/i,
  ],
});

/** Counts bytes. Chromium opens an empty connection even for a navigation that it then forbids. */
async function listen(page = "") {
  const server = createServer((_, response) => response.end(page));
  const seen = { bytes: 0 };
  server.on("connection", (socket) => socket.on("data", (it) => (seen.bytes += it.length)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, seen, url: `http://127.0.0.1:${server.address().port}/` };
}

const intrusiveGame = (target: string, studio: string) => `<!doctype html><output></output>
<button onclick="location = '${target}left'">Leave</button>
<form action="${target}form" method="post"></form><script type="module">
const load = (tag) => new Promise((onload, onerror) =>
  document.body.append(Object.assign(document.createElement(tag), { src: "${target}" + tag, onload, onerror })));
const tries = {
  own: () => "this one is allowed",
  parent: () => parent.document.title,
  address: () => top.location.href,
  storage: () => localStorage.getItem("secret"),
  theirs: () => parent.localStorage.secret,
  cookie: () => document.cookie,
  worlds: () => indexedDB.open("worldforge"),
  caches: () => caches.keys(),
  fetch: () => fetch("${target}fetch", { mode: "no-cors" }),
  api: () => fetch("${studio}../api/lineages", { mode: "no-cors" }),
  socket: () => new Promise((onopen, onerror) =>
    Object.assign(new WebSocket("${target.replace("http", "ws")}"), { onopen, onerror })),
  picture: () => load("img"),
  script: () => load("script"),
  window: () => open("${target}window"),
  peer: () => new RTCPeerConnection(),
  unanswered() {
    navigator.sendBeacon("${target}beacon");
    load("iframe");
    document.forms[0].submit();
    top.location = "${target}top";
  },
};
const got = [];
for (const [name, attempt] of Object.entries(tries)) {
  try { if (await attempt()) got.push(name); } catch {}
}
document.querySelector("output").textContent = "Got: " + got;
</script>`;

for (const where of ["served", "hosted"]) {
  test(`${where}, a game gets nothing from the page, storage or loopback`, async ({
    page,
    studio,
    served,
    hosted,
  }) => {
    const [{ server, seen, url }, address] = [await listen(), { served, hosted }[where]];
    await page.goto(address);
    await page.evaluate(() => localStorage.setItem("secret", "a world"));
    await studio.upload("nosy.json", freeForm(intrusiveGame(url, address)));
    await expect(studio.game.getByRole("status")).toHaveText("Got: own");
    const stopped = page.waitForEvent("console", (it) => it.text().includes("frame-src"));
    await studio.game.getByRole("button", { name: "Leave" }).click();
    await stopped;
    await expect(studio.version(1)).toBeVisible();
    expect(seen.bytes).toBe(0);
    // The server would have noticed.
    await page.request.get(url);
    expect(seen.bytes).toBeGreaterThan(0);
    server.close().closeAllConnections();
  });
}

test("another site can neither start a run nor read the store", async ({ page, served }) => {
  const { server, url } = await listen("<!doctype html><title>Elsewhere</title>");
  await page.goto(url);
  const api = `${served}../api/lineages`;
  const start = { prompt: "flappy", seed: "1", generations: 1, pace: "quick", choosing: false };
  const got = await page.evaluate(
    async ([api, body]) => {
      const headers = { "content-type": "application/json" };
      await fetch(api, { method: "POST", mode: "no-cors", body }).catch(() => {});
      const asked = await Promise.allSettled([
        fetch(api, { method: "POST", headers, body }),
        fetch(api),
      ]);
      return asked.map((it) => it.status);
    },
    [api, JSON.stringify(start)],
  );
  expect(got).toEqual(["rejected", "rejected"]);
  expect(await (await page.request.get(api)).json()).toEqual([]);
  server.close().closeAllConnections();
});
