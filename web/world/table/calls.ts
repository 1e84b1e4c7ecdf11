// What the page can ask of the engine about an evening of play.

import type { Campaign } from "../../generated/wasm/world.js";

export const tableCalls = (_current: () => Campaign) => ({});
