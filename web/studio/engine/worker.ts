// The worker that holds the WebAssembly engine, so that the page never waits for it.

import { expose } from "comlink";
import type { Film } from "../../generated/types/evolve/Film.ts";
import type { Replay } from "../../generated/types/evolve/Replay.ts";
import type { Version } from "../../generated/types/evolve/Version.ts";

import type { PromptSummary } from "../../generated/types/studio/PromptSummary.ts";
import type { Scene } from "../../generated/types/studio/Scene.ts";
import type { Term } from "../../generated/types/studio/Term.ts";
import type { Upload } from "../../generated/types/studio/Upload.ts";
import type { VersionReport } from "../../generated/types/studio/VersionReport.ts";
import init, * as wasm from "../../generated/wasm/studio.js";
import url from "../../generated/wasm/studio_bg.wasm?url";
import * as archive from "./archive.ts";
import * as lineages from "./lineages.ts";
import * as reading from "./read-lineage.ts";

const { parse, stringify } = JSON;

const calls = {
  /** Must finish before any other call is made. */
  load: async () => void (await init({ module_or_path: url })),
  interpret: (prompt: string, source: string | null): PromptSummary =>
    parse(wasm.interpret(prompt, source)),
  recognise: (file: ArrayBuffer): Upload => parse(wasm.recognise(new Uint8Array(file))),
  versionReport: (version: Version, parent: Version | null): VersionReport =>
    parse(wasm.version_report(stringify(version), stringify(parent))),
  scene: (source: string, replay: Replay | null): Scene | Film =>
    parse(wasm.scene(source, stringify(replay))),
  page: (template: string, version: Version) => wasm.page(template, stringify(version)),
  draftPage: (template: string, parent: Version, source: string, number: number) =>
    wasm.draft_page(template, stringify(parent), source, number),
  card: (template: string, version: Version, origin: Version, mechanic: string) =>
    wasm.card(template, stringify(version), stringify(origin), mechanic),
  play: wasm.play,
  templateName: wasm.template_name,
  linkTo: wasm.link_to,
  sandboxed: wasm.sandboxed,
  zip: (html: string) => wasm.zip(html) as Uint8Array<ArrayBuffer>,
  terms: (source: string): Term[] => parse(wasm.terms(source)),
  ...reading.calls,
  ...archive.calls,
  ...lineages.calls,
};

export type Calls = typeof calls;

expose(calls);
