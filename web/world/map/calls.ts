// What the page can ask of the engine about the map.

import type { Campaign } from "../../generated/wasm/world.js";
import type { Chart, Site, Trail } from "../engine/types.ts";
import type { Feature, Patch, Stroke } from "./types.ts";

export const mapCalls = (current: () => Campaign) => ({
  chart: (): Chart => JSON.parse(current().chart()),
  site: (x: number, y: number): Site | null => JSON.parse(current().site(x, y)),
  trail: (from: string, to: string): Trail | null => JSON.parse(current().trail(from, to)),
  patch: (stroke: Stroke): Patch | null => JSON.parse(current().patch(JSON.stringify(stroke))),
  features: (at: [number, number] | null): Feature[] =>
    JSON.parse(current().features(JSON.stringify(at))),
});
