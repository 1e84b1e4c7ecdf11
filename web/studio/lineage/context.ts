// What every part of a lineage's screen is given.

import type { Version } from "../../generated/types/evolve/Version.ts";
import type { LineageOverview } from "../../generated/types/studio/LineageOverview.ts";
import type { Order } from "../../generated/types/studio/Order.ts";
import type { TreeNode } from "../../generated/types/studio/TreeNode.ts";
import type { VersionReport } from "../../generated/types/studio/VersionReport.ts";
import type { WaitingPrompt } from "../../generated/types/studio/WaitingPrompt.ts";
import type { Backend, Reader } from "../backends/backend.ts";
import type { Run } from "../backends/updates.ts";
import { localised, say } from "../words.ts";

export interface LineageContext {
  /** The lineage's id in the address. For an example, it differs from the id in its summary. */
  id: string;
  overview: LineageOverview;
  backend: Backend;
  reader: Reader;
  /** The run that is under way. */
  run: Run | undefined;
  /** The prompt that waits for a pasted reply. Undefined until that is known. */
  prompt: WaitingPrompt | null | undefined;
  /** Shows any refusal itself, and says whether the order was taken. */
  order(order: Order): Promise<boolean>;
}

export interface VersionDetails {
  version: Version;
  parent: Version | null;
  report: VersionReport;
}

/** A version's label: the names of the mechanics that it added. */
export function nameOf({ added, parent, fallback }: TreeNode): string {
  if (fallback) return say("fallback");
  if (parent === null) return say("baseGame");
  return added.map(localised).join(", ") || say("anEdit");
}
