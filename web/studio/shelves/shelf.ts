// Where lineages are kept and evolved: by the local server if there is one, or else in the browser.

import { signal } from "@preact/signals";
import type { Version } from "../../generated/types/evolve/Version.ts";
import type { Found } from "../../generated/types/studio/Found.ts";
import type { Heading } from "../../generated/types/studio/Heading.ts";
import type { Inspection } from "../../generated/types/studio/Inspection.ts";
import type { Merger } from "../../generated/types/studio/Merger.ts";
import type { Order } from "../../generated/types/studio/Order.ts";
import type { Outline } from "../../generated/types/studio/Outline.ts";
import type { Query } from "../../generated/types/studio/Query.ts";
import type { Start } from "../../generated/types/studio/Start.ts";
import { openBrowser } from "./browser.ts";
import { openServer } from "./server.ts";

export interface Reader {
  outline(id: string): Promise<Outline>;
  version(id: string, number: number): Promise<Version>;
  /** The lineage as it is exported. */
  file(id: string): Promise<string>;
}

export interface Shelf extends Reader {
  /** The name of the model that the server was given. */
  model: string | null;
  /** Absent in a browser, which has no validator. */
  inspect?(html: string): Promise<Inspection>;
  /** The address of a free-form version's screenshot, which only the server can have taken. */
  picture?(version: string): Promise<string | null>;
  list(): Promise<Heading[]>;
  /** These two give the new lineage's id. */
  start(start: Start): Promise<string>;
  admit(file: string): Promise<string>;
  order(id: string, order: Order): Promise<void>;
  cancel(id: string): Promise<void>;
  remove(id: string): Promise<void>;
  search(query: Query): Promise<Found>;
  archiveFile(): Promise<string>;
  merge(name: string, text: string): Promise<Merger>;
}

export const shelf = signal<Shelf>();

export async function connect(): Promise<void> {
  shelf.value = (await openServer()) ?? (await openBrowser());
}
