// The types of the map's tools that come from Rust.

export type { Brush } from "../../generated/types/world/Brush.ts";
export type { Feature } from "../../generated/types/world/Feature.ts";
export type { Patch } from "../../generated/types/world/Patch.ts";
export type { Remark } from "../../generated/types/world/Remark.ts";
export type { Stroke } from "../../generated/types/world/Stroke.ts";
