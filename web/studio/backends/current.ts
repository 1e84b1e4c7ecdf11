// The back end in use: the local server if there is one, or else the browser.

import { signal } from "@preact/signals";
import type { Backend } from "./backend.ts";
import { openBrowser } from "./browser.ts";
import { openServer } from "./server.ts";

export const backend = signal<Backend>();

export async function connect(): Promise<void> {
  backend.value = (await openServer()) ?? (await openBrowser());
}
