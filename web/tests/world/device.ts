// WorldForge with no screen, for unit tests: the app's own modules and engine in Node, over
// fake-indexeddb. Each `Device` loads the modules afresh, as a page does.

import "fake-indexeddb/auto";
import { readFileSync } from "node:fs";
import { expose } from "comlink";
import { IDBFactory } from "fake-indexeddb";
import { afterEach, beforeEach, expect, onTestFinished, vi } from "vitest";
import { OLD_WORLD } from "./worlds.ts";

const wasm = (name: string) =>
  readFileSync(new URL(`../../generated/wasm/${name}.wasm`, import.meta.url));
const ENGINE = { core: wasm("world_bg"), extras: wasm("world_extras") };

function memoryStorage() {
  const values = new Map<string, string>();
  return {
    getItem: (key: string) => values.get(key) ?? null,
    setItem: (key: string, value: string) => values.set(key, value),
    removeItem: (key: string) => values.delete(key),
  };
}

// A test's devices share these. No events are sent, so each acts as a tab in the background does.
beforeEach(() => {
  const addEventListener = () => {};
  const location = new URL("http://127.0.0.1/world/");
  const globals = {
    addEventListener,
    location,
    history: { replaceState: (_, __, hash: string) => Object.assign(location, { hash }) },
    document: { addEventListener, documentElement: {} },
    navigator: { language: "en" },
    localStorage: memoryStorage(),
    sessionStorage: memoryStorage(),
    BroadcastChannel: class {
      addEventListener() {}
      postMessage() {}
    },
    // supabase-js wants one to exist, and never opens it here.
    WebSocket: class {},
  };
  for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
});

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

/** The text of Preact nodes whose components use no hooks. Each `input` is passed to `onInput`. */
function textOf(node, onInput): string {
  if (Array.isArray(node)) return node.map((child) => textOf(child, onInput)).join("");
  if (!node?.type) return typeof node === "string" ? node : "";
  if (node.type === "input") onInput(node.props);
  const children = typeof node.type === "function" ? node.type(node.props) : node.props.children;
  return textOf(children, onInput);
}

export class Device {
  /** The buttons to press in the next dialogs, by label. "Tick" first ticks a dialog's checkbox. */
  answers: string[] = [];
  /** The dialogs that were shown. */
  dialogs: { text: string; buttons: string[] }[] = [];
  #downloaded = "";

  /** Another device's `storage` makes this a reload, or a second tab. */
  static async open(storage = new IDBFactory()) {
    const device = Object.assign(new Device(), { storage });
    vi.stubGlobal("indexedDB", storage);
    vi.resetModules();
    // The parts are not compressed here, to save each device the time to unpack them.
    vi.doMock("xz-decompress", () => ({
      XzReadableStream: new Proxy(class {}, { construct: (_, [stream]) => stream }),
    }));
    const { calls } = await import("../../world/engine/calls.ts");
    const { port1, port2 } = new MessageChannel();
    expose(calls, port2);
    onTestFinished(() => port1.close());
    vi.doMock("../../world/engine/download.ts", () => ({
      downloadPart: async (part) => new Uint8Array(ENGINE[part]).buffer,
    }));
    vi.doMock("../../world/engine/worker.ts?worker&inline", () => ({
      default: new Proxy(class {}, { construct: () => port1 }),
    }));
    vi.doMock("../../world/components/dialog.tsx", () => ({ choose: device.#choose }));
    vi.doMock("../../ui/download.ts", async (original) => ({
      ...(await original()),
      saveAs(_: string, text: string) {
        device.#downloaded = text;
      },
    }));
    Object.assign(device, {
      notices: await import("../../ui/notices.ts"),
      attempt: (await import("../../world/notices.ts")).attempt,
      ask: (await import("../../world/engine/client.ts")).ask,
      route: await import("../../world/route.ts"),
      session: await import("../../world/session.ts"),
      transfer: await import("../../world/transfer.tsx"),
      database: await (await import("../../world/store/database.ts")).database(),
      library: await import("../../world/store/library.ts"),
    });
    await device.library.refresh();
    return device;
  }

  /** A device whose library has one world, which is open. */
  static async with(world = OLD_WORLD) {
    const device = await Device.open();
    await device.import("old.json", world);
    expect(device.status).toContain("was added");
    await device.openWorld();
    return device;
  }

  #choose = async (_title: string, body, options) => {
    const isTicked = this.answers[0] === "Tick" && this.answers.shift();
    const tick = ({ onChange }) => isTicked && onChange({ currentTarget: { checked: true } });
    const buttons = options.map(({ label }) => label);
    this.dialogs.push({ text: textOf(body, tick), buttons });
    const answer = this.answers.shift();
    expect([...buttons, "Cancel"]).toContain(answer);
    return options.find(({ label }) => label === answer)?.value;
  };

  get status(): string | undefined {
    return this.notices.success.value?.text;
  }

  get alert(): string | null {
    return this.notices.problem.value;
  }

  /** Runs an action with no notice left from an earlier one, and shows its error as the app does. */
  async run(action: () => Promise<unknown>, ...answers: string[]) {
    this.answers = answers;
    this.notices.success.value = null;
    this.notices.dismiss();
    await this.attempt(action);
    expect(this.answers, "dialogs that were not shown").toEqual([]);
  }

  import(name: string, contents: string | Buffer, ...answers: string[]) {
    return this.run(() => this.transfer.importFile(new File([contents], name)), ...answers);
  }

  async backUp(): Promise<string> {
    await this.run(this.transfer.backUp);
    return this.#downloaded;
  }

  /** Opens the world that was changed last. */
  openWorld() {
    return this.session.open(this.library.cards.value[0].id);
  }

  /** Advances the open world to each of these turns, and saves it each time. */
  async play(...turns: number[]) {
    for (const turn of turns) {
      await this.session.edit({ op: "advance", turns: 1 });
      expect([this.session.overview.value.turn, await this.session.saveNow()]).toEqual([
        turn,
        true,
      ]);
    }
  }

  /** What IndexedDB holds: each card with its world's text, in order of name, and two counts. */
  async stored() {
    const worlds = (await this.library.loadAll())
      .map(([{ body: _, ...card }, bytes]) => ({ ...card, text: new TextDecoder().decode(bytes) }))
      .sort((a, b) => a.name.localeCompare(b.name));
    const [bodies, snapshots] = await Promise.all(
      ["bodies", "snapshots"].map((store) => this.database.count(store)),
    );
    return { worlds, bodies, snapshots };
  }

  async names(): Promise<string[]> {
    return (await this.stored()).worlds.map(({ name }) => name);
  }

  /** The turn of each stored world, in order of name. */
  async turns(): Promise<number[]> {
    return (await this.stored()).worlds.map(({ text }) => JSON.parse(text).turno_atual);
  }
}

/** Makes the `nth` write of a card from now fail, as on a full disk. */
export function failCardWrite(nth: number): void {
  const { put } = IDBObjectStore.prototype;
  let left = nth;
  vi.spyOn(IDBObjectStore.prototype, "put").mockImplementation(function (...values) {
    if (this.name === "cards" && --left === 0) throw new DOMException("full", "QuotaExceededError");
    return put.apply(this, values);
  });
}
