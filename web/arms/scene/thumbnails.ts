// Small pictures of made toys: for the shelf, and for the bench's parts.

import type { MadeToys } from "../models/made-toys.ts";
import { dispose } from "../models/model.ts";
import type { SlotId } from "../models/slots.ts";
import type { Portraits, Shot } from "./portraits.ts";

const MAX_REMEMBERED = 400;

export class Thumbnails {
  readonly #urls = new Map<string, string>();
  /** One is made at a time, which leaves a core for the toy on the turntable. */
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly toys: MadeToys,
    private readonly portraits: Portraits,
  ) {}

  /** An image's address. It fails if `signal` is aborted before its turn. */
  async take(slot: SlotId, shot: Shot, signal: AbortSignal): Promise<string> {
    const key = JSON.stringify([slot, shot]);
    const known = this.#urls.get(key);
    if (known) return known;
    const taking = this.#queue.then(async () => {
      signal.throwIfAborted();
      const model = await this.toys.make(slot, shot.span ? "draft" : "thumbnail");
      const url = await this.portraits.ask(model, slot, shot);
      dispose(model);
      this.#urls.set(key, url);
      for (const old of [...this.#urls.keys()].slice(0, -MAX_REMEMBERED)) this.#urls.delete(old);
      return url;
    });
    this.#queue = taking.catch(() => {});
    return taking;
  }
}
