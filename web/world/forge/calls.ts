// What the forge's form asks of the engine.

import * as engine from "../../generated/wasm/world.js";
import type { ForgeRequest } from "../engine/types.ts";
import type { ForgePreview, PremiseChoices } from "./types.ts";

export const forgeCalls = {
  premiseChoices: (language: string): PremiseChoices =>
    JSON.parse(engine.premise_choices(language)),
  forgePreview: (request: ForgeRequest): ForgePreview =>
    JSON.parse(engine.forge_preview(JSON.stringify(request))),
  landThumbnail: (request: ForgeRequest) => engine.land_thumbnail(JSON.stringify(request)),
};
