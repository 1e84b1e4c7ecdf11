// Lets the game's modules load in Node. Import it before any of them.
// It gives them the built WebAssembly and models, and the few browser globals that they use.

import "fake-indexeddb/auto";
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { vi } from "vitest";

function packed(name) {
  const module = readFileSync(new URL(`../../generated/wasm/${name}_bg.wasm`, import.meta.url));
  return { default: `data:;base64,${deflateSync(module, { level: 1 }).toString("base64")}` };
}

vi.mock("virtual:packed-arms", () => packed("arms"));
vi.mock("virtual:packed-toy", () => packed("toy"));

export const PAGE = new URL("../../generated/site/arms/", import.meta.url);

/** The media queries that match. */
export const media = new Set<string>();

/** Responses to give in place of the site's files, by path from the game's page. */
export const replaced = new Map<string, () => Response>();

/** Each address that was fetched. */
export const fetched: string[] = [];

const nodeFetch = fetch;
const stored = new Map<string, string>();
const events = new EventTarget();
const location = new URL("https://example.org/arms/");

const globals = {
  location,
  history: {
    state: null,
    replaceState(state, _title, to) {
      this.state = state;
      location.href = to;
    },
  },
  navigator: { userAgent: "Node" },
  devicePixelRatio: 1,
  addEventListener: events.addEventListener.bind(events),
  dispatchEvent: events.dispatchEvent.bind(events),
  matchMedia: (query) => ({
    get matches() {
      return media.has(query);
    },
  }),
  localStorage: {
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, value) => stored.set(key, value),
    removeItem: (key) => stored.delete(key),
  },
  document: {
    baseURI: PAGE.href,
    documentElement: {},
    createElement: () => ({ getContext: () => null }),
  },
  async fetch(address) {
    if (String(address).startsWith("data:")) return nodeFetch(address);
    fetched.push(String(address));
    const path = String(address).slice(PAGE.href.length);
    return replaced.get(path)?.() ?? new Response(readFileSync(new URL(address)));
  },
};

for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
