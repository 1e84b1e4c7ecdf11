// Small things kept between visits. Where a browser allows no storage, they last the visit.

import { local } from "../ui/storage.ts";

const PREFIX = "oddforge.studio.v1.";

export function recall(key: string): string | null {
  return local.get(PREFIX + key);
}

export function remember(key: string, value: string | null): void {
  local.set(PREFIX + key, value);
}
