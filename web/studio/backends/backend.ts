// What the screens need of a back end, which keeps and evolves lineages.

import type { Version } from "../../generated/types/evolve/Version.ts";
import type { LineageOverview } from "../../generated/types/studio/LineageOverview.ts";
import type { LineageSummary } from "../../generated/types/studio/LineageSummary.ts";
import type { MergeResult } from "../../generated/types/studio/MergeResult.ts";
import type { Order } from "../../generated/types/studio/Order.ts";
import type { PageReport } from "../../generated/types/studio/PageReport.ts";
import type { RunReport } from "../../generated/types/studio/RunReport.ts";
import type { SearchQuery } from "../../generated/types/studio/SearchQuery.ts";
import type { SearchResult } from "../../generated/types/studio/SearchResult.ts";
import type { StartRequest } from "../../generated/types/studio/StartRequest.ts";
import type { WaitingPrompt } from "../../generated/types/studio/WaitingPrompt.ts";

export interface Reader {
  overview(id: string): Promise<LineageOverview>;
  version(id: string, number: number): Promise<Version>;
  /** The lineage as it is exported. */
  file(id: string): Promise<string>;
}

export interface Backend extends Reader {
  /** The name of the model that the server was given. */
  model: string | null;
  /** Absent in a browser, which has no validator. */
  inspect?(html: string): Promise<PageReport>;
  /** The address of a free-form version's screenshot, which only the server can have taken. */
  picture?(version: string): Promise<string | null>;
  /** A free-form game for a frame, with its libraries inside. A browser cannot fetch those. */
  sandboxed?(source: string): Promise<string>;
  /** The prompt that waits for a pasted reply. A browser has no agents, and so neither call. */
  prompt?(id: string): Promise<WaitingPrompt | null>;
  reply?(id: string, prompt: number, text: string): Promise<void>;
  /** The designer's recorded run of each free-form version, as JSON, by the version's id. */
  runs?: {
    read(version: string): Promise<string | null>;
    keep(version: string, run: string): Promise<RunReport>;
    remove(version: string): Promise<unknown>;
  };
  list(): Promise<LineageSummary[]>;
  /** `start` and `importLineage` give the new lineage's id. */
  start(request: StartRequest): Promise<string>;
  importLineage(file: string): Promise<string>;
  order(id: string, order: Order): Promise<void>;
  cancel(id: string): Promise<void>;
  remove(id: string): Promise<void>;
  search(query: SearchQuery): Promise<SearchResult>;
  archiveFile(): Promise<string>;
  merge(name: string, text: string): Promise<MergeResult>;
}
