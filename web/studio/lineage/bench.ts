// What every part of a lineage's screen is given.

import type { Version } from "../../generated/types/evolve/Version.ts";
import type { Node } from "../../generated/types/studio/Node.ts";
import type { Order } from "../../generated/types/studio/Order.ts";
import type { Outline } from "../../generated/types/studio/Outline.ts";
import type { Progress } from "../../generated/types/studio/Progress.ts";
import type { Sheet } from "../../generated/types/studio/Sheet.ts";
import type { Reader, Shelf } from "../shelves/shelf.ts";
import { say, told } from "../words.ts";

export interface Bench {
  /** As the address has it, which for an example is not its heading's. */
  id: string;
  outline: Outline;
  shelf: Shelf;
  reader: Reader;
  /** The run that is under way. */
  run: Progress | undefined;
  /** Shows any refusal itself, and says whether the order was taken. */
  order(order: Order): Promise<boolean>;
}

export interface Specimen {
  version: Version;
  parent: Version | null;
  sheet: Sheet;
}

/** What a version is known by: the mechanics that it brought. */
export function nameOf({ added, parent, fallback }: Node): string {
  if (fallback) return say("fallback");
  if (parent === null) return say("baseGame");
  return added.map(told).join(", ") || say("anEdit");
}
