// What the page can ask of the engine about the campaign's story.

import type { Chronicle } from "../../generated/types/world/Chronicle.ts";
import type { Filling } from "../../generated/types/world/Filling.ts";
import type { Threat } from "../../generated/types/world/Threat.ts";
import type { Campaign } from "../../generated/wasm/world.js";

export const storyCalls = (current: () => Campaign) => ({
  threats: (): Threat[] => JSON.parse(current().threats()),
  lacksAntagonists: (): boolean => current().lacks_antagonists(),
  filling: (): Filling => JSON.parse(current().filling()),
  recap: (): string[] => JSON.parse(current().recap()),
  chronicle: (): Chronicle => JSON.parse(current().chronicle()),
});
