// The types of the forge's form that come from Rust.

export type { ClimateKind } from "../../generated/types/world/ClimateKind.ts";
export type { ForgePreview } from "../../generated/types/world/ForgePreview.ts";
export type { LandShape } from "../../generated/types/world/LandShape.ts";
export type { Premise } from "../../generated/types/world/Premise.ts";
export type { PremiseChoice } from "../../generated/types/world/PremiseChoice.ts";
export type { PremiseChoices } from "../../generated/types/world/PremiseChoices.ts";
