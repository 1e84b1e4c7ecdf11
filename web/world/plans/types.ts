// The types of plans, which come from Rust.

export type { KeyedPart } from "../../generated/types/plans/KeyedPart.ts";
export type { KeyedRoom } from "../../generated/types/plans/KeyedRoom.ts";
export type { KeyedWay } from "../../generated/types/plans/KeyedWay.ts";
export type { PlanChange } from "../../generated/types/plans/PlanChange.ts";
export type { PlanOptions } from "../../generated/types/plans/PlanOptions.ts";
export type { PlanSheet } from "../../generated/types/plans/PlanSheet.ts";
export type { PlanKind } from "../../generated/types/world/PlanKind.ts";
