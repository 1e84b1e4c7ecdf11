// `oddforge mcp`, driven by the protocol's own client. The replies are from a model-written script.

import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { afterAll, expect, onTestFinished, test } from "vitest";

const root = resolve(import.meta.dirname, "../../..");
const binary = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "debug/oddforge");
const SCRIPT = readFileSync(join(root, "crates/oddforge/tests/fixtures/lantern.script"), "utf8");

const outside = mkdtempSync(join(tmpdir(), "oddforge-"));
const project = join(outside, "project");
mkdirSync(project);
const catcher = join(root, "crates/creative/html-check/tests/games/catcher.html");
cpSync(catcher, join(project, "index.html"));
cpSync(catcher, join(outside, "other.html"));
afterAll(() => rmSync(outside, { recursive: true }));

async function connect(flags: string[] = [], variables: Record<string, string> = {}) {
  const env = { ...process.env, XDG_CACHE_HOME: outside, ...variables };
  const args = ["mcp", "--store", "kept", ...flags];
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: binary, args, cwd: project, env }));
  onTestFinished(() => client.close());
  const call = async (name: string, given: Record<string, unknown>) => {
    const { content, isError } = await client.callTool({ name, arguments: given });
    const texts = content.flatMap((it) => (it.type === "text" ? [it.text] : []));
    const [first = "", second = ""] = texts;
    return { content, isError, first, second, json: () => JSON.parse(first) };
  };
  return { client, call };
}

const withoutBrowser = () => connect(["--static-only"], { ODDFORGE_CHROMIUM: "" });

function scripted(agent: string, prompt: string) {
  for (const part of SCRIPT.split("\n=== ").slice(1)) {
    const [heading = "", ...lines] = part.split("\n");
    const [name, words = ""] = heading.split("|").map((it) => it.trim());
    if (name === agent && prompt.includes(words)) return lines.join("\n");
  }
  throw new Error(`The script has no reply for ${agent}`);
}

test("an assistant grows a whole lineage prompt by prompt, and scores it", async () => {
  const { call } = await withoutBrowser();
  await call("start_lineage", { idea: "--sparks" });
  const lineage = "sparks-1";
  let step = await call("continue_lineage", { lineage, reply: "No idea." });
  expect(step.json().waiting).toEqual({
    version: 1,
    agent: "planner",
    discarded: "it holds no JSON object",
  });
  expect((await call("continue_lineage", { lineage })).second).toBe(step.second);
  while (step.json().waiting) {
    const reply = scripted(step.json().waiting.agent, step.second);
    step = await call("continue_lineage", { lineage, reply });
  }
  const { success, versions } = step.json();
  expect(success).toMatchObject({ attempted: 4, written: 4 });
  expect(readFileSync(versions[3].html, "utf8")).toContain("lureSparks()");
  const scored = await call("score_child", { child: "sparks-1-v2", parent: "sparks-1-v1" });
  expect(scored.json().signals).toEqual(versions[1].signals);
});

test("an assistant's user chooses among plans", async () => {
  const { call } = await withoutBrowser();
  const asked = await call("start_lineage", { idea: "glow", plans: true });
  const { lineage } = asked.json();
  const plan = scripted("planner", asked.second).replace(/.*\n/, "");
  const offer = () => call("continue_lineage", { lineage, reply: `{"plans": [${plan}]}` });
  expect((await offer()).json().plans).toMatchObject([{ number: 1, name: "Catching" }]);
  const again = await call("continue_lineage", { lineage, choose: 0, note: "--bolder" });
  expect(again.second).toContain('Said: "--bolder"');
  await call("continue_lineage", { lineage, reply: `{"plans":[${plan}]}` });
  const building = await call("continue_lineage", { lineage, choose: 1 });
  expect(building.json().waiting.agent).toBe("skeleton");
});

test("a game is checked in a browser, with screenshots", async () => {
  const { call } = await connect();
  const checked = await call("check_game", { game: "." });
  const { ok, browser } = checked.json();
  expect([ok, browser.reach.score > 0, browser.reach.code_share]).toEqual([true, true, 1]);
  const again = await call("check_game", { game: ".", quick: true, player: browser.best_run });
  expect(again.json().browser.reach.player_scores).toEqual([browser.reach.score]);
  const pictures = checked.content.flatMap((it) => (it.type === "image" ? [it.data] : []));
  expect(pictures.map((it) => atob(it).slice(1, 4))).toEqual(["PNG", "PNG", "PNG"]);
});

test("rules are checked and played, and the manual and the archive are at hand", async () => {
  const { call } = await withoutBrowser();
  cpSync(join(root, "content/games/flyer.rules"), join(project, "flyer.rules"));
  expect((await call("playtest_rules", { file: "flyer.rules" })).json().gates.playability).toBe(1);
  writeFileSync(join(project, "typo.rules"), "rules 1 for arcade\nmechanik m\nend");
  const refused = await call("playtest_rules", { file: "typo.rules" });
  expect([refused.isError, refused.first]).toEqual([true, expect.stringContaining("typo.rules:2")]);
  expect((await call("rules_manual", {})).first).toContain("on EVENT if CONDITION");
  expect((await call("search_archive", { words: "", limit: 2 })).json().mechanics).toHaveLength(2);
});

test("nothing outside the folder is read", async () => {
  const { call } = await withoutBrowser();
  mkdirSync(join(project, "linked"));
  symlinkSync(join(outside, "other.html"), join(project, "linked/index.html"));
  for (const path of ["../other.html", join(outside, "other.html"), "linked"]) {
    for (const [name, given] of [
      ["check_game", { game: path }],
      ["score_child", { child: "index.html", parent: path }],
      ["score_child", { child: path, parent: "index.html" }],
      ["score_child", { child: "index.html", parent: "index.html", player: path }],
      ["playtest_rules", { file: path }],
      ["start_lineage", { idea: "", from: path }],
    ] as const) {
      const { isError, first } = await call(name, given);
      expect([isError, first]).toEqual([true, expect.stringContaining("is not a file")]);
    }
  }
});

test("a call reports progress, and the server outlives its cancellation", async () => {
  const { client, call } = await withoutBrowser();
  cpSync(join(root, "content/games/breaker.rules"), join(project, "slow.rules"));
  const stop = new AbortController();
  const playing = client.callTool(
    { name: "playtest_rules", arguments: { file: "slow.rules" } },
    { signal: stop.signal, onprogress: () => stop.abort("enough") },
  );
  await expect(playing).rejects.toThrow("enough");
  expect((await call("check_game", { game: "index.html" })).json().ok).toBe(true);
  expect((await client.listTools()).tools).toHaveLength(7);
});

test.runIf(process.platform === "linux")(
  "a search reports progress, and ends when cancelled",
  async () => {
    const profiles = mkdtempSync(join(outside, "profiles-"));
    const { client } = await connect([], { TMPDIR: profiles });
    cpSync(join(catcher, "../skill/parent.html"), join(project, "flyer.html"));
    const stop = new AbortController();
    const checking = client.callTool(
      { name: "check_game", arguments: { game: "flyer.html" } },
      {
        signal: stop.signal,
        onprogress: ({ message }) => message?.startsWith("Searching") && stop.abort("enough"),
      },
    );
    await expect(checking).rejects.toThrow("enough");
    const browsers = () => readdirSync(profiles).filter((it) => it.startsWith("oddforge-browser"));
    await expect.poll(browsers, { timeout: 30_000 }).toEqual([]);
    // A check that played on would have left its screenshots before its browser ended.
    expect(existsSync(join(project, "kept/checks/flyer-start.png"))).toBe(false);
  },
);
