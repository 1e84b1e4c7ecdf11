// The types of an evening of play, which come from Rust.

export type { Card } from "../../generated/types/evening/Card.ts";
export type { EveningOrder } from "../../generated/types/evening/EveningOrder.ts";
export type { Fight } from "../../generated/types/evening/Fight.ts";
export type { Foe } from "../../generated/types/evening/Foe.ts";
export type { Improvised } from "../../generated/types/evening/Improvised.ts";
export type { Keepsake } from "../../generated/types/evening/Keepsake.ts";
export type { Pack } from "../../generated/types/evening/Pack.ts";
export type { Stage } from "../../generated/types/evening/Stage.ts";
export type { StageOrder } from "../../generated/types/evening/StageOrder.ts";
export type { Tick } from "../../generated/types/evening/Tick.ts";
export type { Topic } from "../../generated/types/evening/Topic.ts";
export type { Wanted } from "../../generated/types/evening/Wanted.ts";
export type { Evening } from "../../generated/types/world/Evening.ts";
