// What the page can ask of the engine about plans.

import type { Campaign } from "../../generated/wasm/world.js";

export const planCalls = (_current: () => Campaign) => ({});
