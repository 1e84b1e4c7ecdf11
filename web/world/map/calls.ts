// What the page can ask of the engine about the map.

import type { Campaign } from "../../generated/wasm/world.js";
import type { Chart, Site, Trail } from "../engine/types.ts";

export const mapCalls = (current: () => Campaign) => ({
  chart: (): Chart => JSON.parse(current().chart()),
  site: (x: number, y: number): Site | null => JSON.parse(current().site(x, y)),
  trail: (from: string, to: string): Trail | null => JSON.parse(current().trail(from, to)),
});
