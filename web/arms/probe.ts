// With ?probe the page has no clock of its own, and tests, benchmarks and screenshots drive it
// through this. Software WebGL takes up to a second a frame, so frames are drawn only on request.

import type { Status } from "./engine.ts";
import type { Game } from "./game.ts";

export class Probe {
  #now = 0;

  constructor(
    readonly game: Game,
    /** Settles once every hero, weapon and prop has loaded. */
    readonly preloaded: Promise<void>,
  ) {
    // The ticks that pass must not depend on how busy the machine is.
    game.tickBudgetMs = Infinity;
  }

  /** Lets time pass, in frames at this refresh rate, none of them drawn. */
  pass(seconds: number, hertz = 60): Status | undefined {
    for (let frame = 0; frame < Math.round(seconds * hertz); frame++) this.frame(1 / hertz, false);
    return this.game.run.peek()?.status.peek();
  }

  frame(seconds: number, drawn: boolean): void {
    this.#now += seconds * 1000;
    this.game.update(seconds);
    if (drawn) this.game.view.draw(this.#now, this.game.inPlay());
  }

  draw(): void {
    this.frame(0, true);
  }

  /** Draws a frame in which every portrait is up to date. */
  async settle(): Promise<void> {
    const { models, guestsMade } = this.game.view;
    await Promise.all([this.preloaded, models.imports.restored, guestsMade]);
    this.draw();
    while (this.game.view.portraits.takeOne(this.game.view.portraitSlots));
    this.#now += 100;
    this.draw();
  }
}
