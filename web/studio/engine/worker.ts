// Holds the engine, so that the page never waits for it. Each run in a browser has its own.

import type { Film } from "../../generated/types/evolve/Film.ts";
import type { Replay } from "../../generated/types/evolve/Replay.ts";
import type { Version } from "../../generated/types/evolve/Version.ts";
import type { Doing } from "../../generated/types/studio/Doing.ts";

import type { Reading } from "../../generated/types/studio/Reading.ts";
import type { Refusal } from "../../generated/types/studio/Refusal.ts";
import type { Scene } from "../../generated/types/studio/Scene.ts";
import type { Sheet } from "../../generated/types/studio/Sheet.ts";
import type { Term } from "../../generated/types/studio/Term.ts";
import type { Upload } from "../../generated/types/studio/Upload.ts";
import init, * as wasm from "../../generated/wasm/studio.js";
import url from "../../generated/wasm/studio_bg.wasm?url";
import { refusalOf } from "../refused.ts";
import * as archive from "./archive.ts";
import * as lineages from "./lineages.ts";
import * as reading from "./reading.ts";

const { parse, stringify } = JSON;

const calls = {
  interpret: (prompt: string, source: string | null): Reading =>
    parse(wasm.interpret(prompt, source)),
  recognise: (file: ArrayBuffer): Upload => parse(wasm.recognise(new Uint8Array(file))),
  sheet: (version: Version, parent: Version | null): Sheet =>
    parse(wasm.sheet(stringify(version), stringify(parent))),
  scene: (source: string, replay: Replay | null): Scene | Film =>
    parse(wasm.scene(source, stringify(replay))),
  page: (template: string, version: Version) => wasm.page(template, stringify(version)),
  draftPage: (template: string, parent: Version, source: string, number: number) =>
    wasm.draft_page(template, stringify(parent), source, number),
  templateName: wasm.template_name,
  linkTo: wasm.link_to,
  sealed: wasm.sealed,
  zip: (html: string) => wasm.zip(html) as Uint8Array<ArrayBuffer>,
  terms: (source: string): Term[] => parse(wasm.terms(source)),
  ...reading.calls,
  ...archive.calls,
  ...lineages.calls,
  run: (id: string) => lineages.run(id, (number, doing) => postMessage({ number, doing })),
};

export type Calls = typeof calls;
export type Request = { id: number; name: keyof Calls; values: unknown[] };
export type Reply = { id: number } & ({ result: unknown } | { refusal: Refusal });
export type Step = { number: number; doing: Doing };

const ready = init({ module_or_path: url });

addEventListener("message", async ({ data: { id, name, values } }: MessageEvent<Request>) => {
  try {
    await ready;
    const call = calls[name] as (...values: unknown[]) => unknown;
    postMessage({ id, result: await call(...values) } satisfies Reply);
  } catch (error) {
    postMessage({ id, refusal: refusalOf(error) } satisfies Reply);
  }
});
