// Teaches each move the first time that it matters, and stops once the player has made it.

import { signal } from "@preact/signals";
import { type Event, type Status, TICK } from "./engine.ts";
import { type Lesson, taught } from "./saved.ts";

/** When several lessons apply, the first of these is shown. */
const LESSONS: Lesson[] = ["warning", "nova", "move", "crystals", "dash"];
/** Seconds of walking after which moving counts as learnt. */
const WALK_SECONDS = 1.2;
/** Seconds of battle before the dash is taught. */
const DASH_LESSON_SECONDS = 4;

export class Tutorial {
  readonly lesson = signal<Lesson | undefined>(undefined);
  #warned = false;
  #walked = 0;

  reset(): void {
    this.#warned = false;
    this.#walked = 0;
  }

  react({ type }: Event): void {
    if (type === "warning_placed") this.#warned = true;
    if (type === "warning_exploded") learn("warning");
    if (type === "pickup" && this.lesson.peek() === "crystals") learn("crystals");
    if (type === "level_up") learn("crystals");
    if (type === "dash" || type === "nova") learn(type);
  }

  update(status: Status, steering: boolean, seconds: number): void {
    if (steering) this.#walked += seconds;
    if (this.#walked > WALK_SECONDS) learn("move");
    const matters: Record<Lesson, boolean> = {
      warning: this.#warned,
      nova: status.nova >= 1,
      move: true,
      crystals: status.defeated > 0,
      dash: status.tick * TICK > DASH_LESSON_SECONDS,
    };
    this.lesson.value = LESSONS.find((lesson) => matters[lesson] && !taught.peek()[lesson]);
  }
}

function learn(lesson: Lesson): void {
  if (!taught.peek()[lesson]) taught.value = { ...taught.peek(), [lesson]: true };
}
