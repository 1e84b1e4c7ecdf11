// Keeps a player who is still hammering Dash as a battle ends from pressing the result's buttons.

/** Seconds without a press, after which the next one is meant. */
const QUIET_SECONDS = 0.7;

export class Mashing {
  /** Seconds since the latest press of a burst that began in the battle. */
  #since = Infinity;

  constructor(private readonly isInBattle: () => boolean) {}

  get isUnderWay(): boolean {
    return this.#since < QUIET_SECONDS;
  }

  /** Drops the clicks on a menu that come from such a burst. */
  listen(): void {
    addEventListener("pointerdown", () => this.press(), { capture: true });
    addEventListener("keydown", ({ code }) => code === "Space" && this.press(), { capture: true });
    addEventListener(
      "click",
      (event) => {
        const isOnMenu = event.target instanceof Element && event.target.closest(".menu");
        if (!isOnMenu || !this.isUnderWay) return;
        event.preventDefault();
        event.stopPropagation();
      },
      { capture: true },
    );
  }

  press(): void {
    if (this.isInBattle() || this.isUnderWay) this.#since = 0;
  }

  pass(seconds: number): void {
    this.#since += seconds;
  }
}
