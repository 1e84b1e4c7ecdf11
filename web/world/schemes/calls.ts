// What the page can ask of the engine about the campaign's story.

import type { Campaign } from "../../generated/wasm/world.js";

export const storyCalls = (_current: () => Campaign) => ({});
