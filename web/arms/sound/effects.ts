// What each event sounds like.

import type { Event } from "../engine.ts";
import { hertz, type Synth, type Voice } from "./synth.ts";

/** The same sound is not repeated within this many seconds: a nova is one bang, not 180. */
const MIN_INTERVAL = 0.05;
/** Crystals gathered in a row climb this scale. */
const PICKUP_NOTES = [84, 86, 88, 91, 93, 96, 98, 100];

const SHOTS: Partial<Record<string, Voice>> = {
  duck: { wave: "sawtooth", from: 620, to: 380, length: 0.11, gain: 0.05 },
  toaster: { wave: "triangle", from: 260, to: 900, length: 0.09, gain: 0.11 },
  teapot: { wave: "sine", from: 1300, to: 1900, length: 0.2, gain: 0.05 },
  "bubble-gun": { wave: "sine", from: 380, to: 1100, length: 0.07, gain: 0.1 },
};

export class SoundEffects {
  readonly #playedAt = new Map<string, number>();
  #pickups = 0;

  constructor(private readonly synth: Synth) {}

  click(): void {
    this.synth.play("effects", { wave: "triangle", from: 700, to: 1000, length: 0.07, gain: 0.2 });
  }

  react(event: Event): void {
    const now = this.synth.time;
    if (now === undefined) return;
    const name = event.type === "hit" && event.critical ? "critical" : event.type;
    const since = now - (this.#playedAt.get(name) ?? -Infinity);
    if (since < MIN_INTERVAL) return;
    this.#playedAt.set(name, now);
    if (event.type === "pickup") this.#pickups = since < 0.5 ? this.#pickups + 1 : 0;
    for (const voice of this.#voices(event)) this.synth.play("effects", voice);
  }

  #voices(event: Event): Voice[] {
    const vary = 0.88 + Math.random() * 0.24;
    switch (event.type) {
      case "hit":
        return event.critical
          ? [{ wave: "square", from: 1250 * vary, to: 1900, length: 0.08, gain: 0.05 }]
          : [{ wave: "noise", from: 1900 * vary, length: 0.035, gain: 0.16 }];
      case "kill":
        return [{ wave: "sine", from: 560 * vary, to: 130, length: 0.11, gain: 0.26 }];
      case "hurt":
        return [
          { wave: "sawtooth", from: 240, to: 55, length: 0.3, gain: 0.35 },
          ...boom(0.2, 0.4),
        ];
      case "dash":
        return [{ wave: "noise", from: 450, to: 3800, length: 0.24, gain: 0.55 }];
      case "nova_ready":
        return arpeggio([79, 86, 91], 0.07, "sine");
      case "nova":
        return [{ wave: "sawtooth", from: 1500, to: 60, length: 0.6, gain: 0.2 }, ...boom(1, 0.8)];
      case "shot":
        return [SHOTS[event.weapon] ?? { wave: "sine", from: 500, length: 0.06, gain: 0.1 }];
      case "throw":
        return [{ wave: "noise", from: 1500, to: 600, length: 0.18, gain: 0.16 }];
      case "splash":
        return boom(0.16, 0.13);
      case "blast":
        return boom(0.3, 0.25);
      case "pickup": {
        const note = PICKUP_NOTES[this.#pickups % PICKUP_NOTES.length] ?? 0;
        return [{ wave: "sine", from: hertz(note), length: 0.12, gain: 0.1 }];
      }
      case "level_up":
        return arpeggio([72, 76, 79, 84], 0.07, "triangle");
      case "upgrade_picked":
        return arpeggio([79, 84], 0.06, "triangle");
      case "frenzy":
        return arpeggio([67, 72, 76, 79, 84, 88], 0.045, "square");
      case "surge":
        return arpeggio([48, 48, 54], 0.16, "sawtooth");
      case "warning_placed":
        return arpeggio([81, 77, 81, 77], 0.12, "square");
      case "warning_exploded":
        return boom(0.55, 0.65);
      case "boss_arrived":
        return arpeggio([43, 42, 36], 0.3, "sawtooth");
      case "boss_stunned":
      case "claimed":
        return arpeggio([79, 84, 88, 91], 0.06, "triangle");
      case "end":
        return event.outcome === "won"
          ? arpeggio([72, 76, 79, 84, 79, 84, 88, 91], 0.13, "triangle")
          : arpeggio([67, 66, 65, 64, 52], 0.24, "triangle");
      default:
        return [];
    }
  }
}

function boom(length: number, gain: number): Voice[] {
  return [
    { wave: "noise", from: 900, to: 90, length, gain },
    { wave: "sine", from: 130, to: 35, length, gain },
  ];
}

/** Notes one after another, `gap` seconds apart. */
function arpeggio(notes: number[], gap: number, wave: OscillatorType): Voice[] {
  const gain = wave === "sine" || wave === "triangle" ? 0.28 : 0.1;
  return notes.map((note, index) => ({
    wave,
    from: hertz(note),
    length: gap * 3,
    gain,
    delay: index * gap,
  }));
}
