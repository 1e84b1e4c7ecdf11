// What the page can ask of the engine about plans.

import type { Campaign } from "../../generated/wasm/world.js";
import type { Edit, RecordId } from "../engine/types.ts";
import type { PlanChange, PlanOptions, PlanSheet } from "./types.ts";

const json = JSON.stringify;

export const planCalls = (current: () => Campaign) => ({
  plan: (record: RecordId, options: Partial<PlanOptions>): PlanSheet =>
    JSON.parse(current().plan(json(record), json(options))),
  planEdit: (record: RecordId, change: PlanChange): Edit =>
    JSON.parse(current().change_plan(json(record), json(change))),
  tabletopPicture: (record: RecordId, options: Partial<PlanOptions>) =>
    current().tabletop_picture(json(record), json(options)),
  tabletopFile: (record: RecordId, options: Partial<PlanOptions>, png: Uint8Array) =>
    current().tabletop_file(json(record), json(options), png),
});
