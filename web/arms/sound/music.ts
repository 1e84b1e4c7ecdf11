// A toy march: a music box in the menus, joined by bass and drums in battle.

import { hertz, type Synth, type Voice } from "./synth.ts";

export type Mood = "silent" | "menu" | "battle" | "finale" | "frenzy";

const BEATS_A_MINUTE = { menu: 96, battle: 132, finale: 146, frenzy: 158 };
/** Notes are handed to the audio clock this many seconds early, so a slow frame drops none. */
const AHEAD = 0.18;

/** Each bar's bass note, and its tune in eighths. 0 is a rest. */
const BARS: [number, number[]][] = [
  [48, [72, 0, 76, 79, 0, 76, 81, 79]],
  [45, [76, 0, 72, 69, 0, 72, 75, 76]],
  [41, [77, 0, 81, 84, 0, 81, 77, 76]],
  [43, [74, 0, 71, 67, 68, 69, 70, 71]],
  [48, [72, 0, 76, 79, 0, 76, 84, 83]],
  [45, [81, 0, 76, 72, 0, 76, 80, 81]],
  [50, [77, 81, 77, 74, 79, 0, 71, 74]],
  [48, [72, 0, 67, 0, 72, 0, 0, 0]],
  [41, [81, 81, 0, 81, 84, 0, 81, 77]],
  [48, [79, 79, 0, 79, 84, 0, 79, 76]],
  [50, [77, 0, 74, 77, 81, 0, 77, 74]],
  [45, [76, 75, 76, 81, 0, 76, 72, 0]],
  [41, [81, 81, 0, 81, 84, 0, 86, 84]],
  [44, [80, 0, 84, 87, 0, 84, 80, 0]],
  [43, [79, 0, 83, 86, 0, 83, 79, 77]],
  [43, [74, 0, 0, 67, 69, 0, 71, 0]],
];

export class Music {
  #eighth = 0;
  #due = 0;

  constructor(private readonly synth: Synth) {}

  /** Call each frame. */
  play(mood: Mood): void {
    const now = this.synth.time;
    if (now === undefined || mood === "silent") return;
    this.#due = Math.max(this.#due, now);
    while (this.#due < now + AHEAD) {
      const delay = this.#due - now;
      for (const voice of voices(this.#eighth++, mood))
        this.synth.play("music", { ...voice, delay });
      this.#due += 30 / BEATS_A_MINUTE[mood];
    }
  }
}

function* voices(eighth: number, mood: Mood): Generator<Voice> {
  const [root, tune] = BARS[(eighth >> 3) % BARS.length] ?? [0, []];
  const step = eighth % 8;
  const note = tune[step];
  if (note) {
    yield { wave: "sine", from: hertz(note), length: 0.6, gain: 0.3 };
    yield { wave: "sine", from: hertz(note) * 4, length: 0.12, gain: 0.05 };
    if (mood === "frenzy")
      yield { wave: "square", from: hertz(note + 12), length: 0.2, gain: 0.06 };
  }
  if (mood === "menu") {
    if (step % 4 === 0) yield { wave: "triangle", from: hertz(root + 12), length: 1, gain: 0.2 };
    return;
  }
  const bass = root + (step % 2 === 1 ? 12 : step % 4 === 2 ? 7 : 0);
  yield { wave: "triangle", from: hertz(bass), length: 0.22, gain: 0.5 };
  if (step % (mood === "battle" ? 4 : 2) === 0) {
    yield { wave: "sine", from: 150, to: 45, length: 0.16, gain: 0.7 };
  }
  if (step % 4 === 2) yield { wave: "noise", from: 2200, length: 0.11, gain: 0.4 };
  if (step % 2 === 1) yield { wave: "noise", from: 8500, length: 0.04, gain: 0.2 };
}
