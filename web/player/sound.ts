// Every sound is a few synthesised notes, so the file carries no audio.

const PENTATONIC = [0, 2, 4, 7, 9, 12, 14, 16];

type Note = [shape: OscillatorType, from: number, to: number, seconds: number, delay?: number];

/** The sounds that a kind can name. Each note slides from one pitch to another, in hertz. */
const VOICES: Record<string, Note[]> = {
  chime: [
    ["sine", 1568, 1568, 0.5],
    ["sine", 2349, 2349, 0.4, 0.07],
  ],
  thud: [
    ["sine", 150, 45, 0.22],
    ["triangle", 240, 70, 0.12],
  ],
  zap: [["sawtooth", 1900, 180, 0.16]],
  whoosh: [
    ["triangle", 180, 900, 0.35],
    ["sine", 270, 1300, 0.3, 0.04],
  ],
  pop: [["sine", 380, 1300, 0.06]],
  buzz: [
    ["square", 118, 132, 0.3],
    ["sawtooth", 124, 112, 0.3],
  ],
};

/** `click` is for assistive technology, which may send no other event. */
const ACTIVATION_EVENTS = ["keydown", "pointerdown", "pointerup", "touchend", "click"];

/**
 * Whether a browser lets sound start in this event. In the HTML standard's list of "activation
 * triggering input events", a mouse counts when it goes down, and a finger or a pen only when it
 * lifts.
 */
function isUserActivation({ type, key, pointerType }: Partial<KeyboardEvent & PointerEvent>) {
  if (type === "keydown") return key !== "Escape";
  if (type === "pointerdown") return pointerType === "mouse";
  if (type === "pointerup") return pointerType !== "mouse";
  return true;
}

export class Sound {
  on = true;
  #audio?: AudioContext;

  /** Starts the audio at the first input on `page` in which a browser allows it. */
  constructor(page: EventTarget) {
    const start = (event: Event) => {
      if (!isUserActivation(event)) return;
      this.#audio ??= new AudioContext();
      // The system may suspend it again later, as iOS does for a call.
      if (this.#audio.state !== "running") void this.#audio.resume();
    };
    for (const type of ACTIVATION_EVENTS) {
      page.addEventListener(type, start, { capture: true, passive: true });
    }
  }

  #note(shape: OscillatorType, from: number, to: number, seconds: number, delay = 0) {
    const audio = this.#audio;
    if (!audio || !this.on) return;
    const [tone, gain] = [audio.createOscillator(), audio.createGain()];
    const start = audio.currentTime + delay;
    tone.type = shape;
    tone.frequency.setValueAtTime(from, start);
    tone.frequency.exponentialRampToValueAtTime(to, start + seconds);
    gain.gain.setValueAtTime({ sawtooth: 0.07, square: 0.03 }[shape as string] ?? 0.12, start);
    gain.gain.exponentialRampToValueAtTime(0.001, start + seconds);
    tone.connect(gain).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }

  tap() {
    this.#note("sine", 260, 460, 0.09);
  }

  /** The sound of scoring. Its pitch climbs with the score. */
  point(score: number) {
    const pitch = 523 * 2 ** ((PENTATONIC[Math.floor(score) % PENTATONIC.length] ?? 0) / 12);
    this.#note("triangle", pitch, pitch, 0.3);
  }

  /** The sound of a mechanic firing. Each mechanic has its own pitch. */
  flourish(mechanic: number) {
    for (const [index, step] of [0, 7, 12].entries()) {
      const pitch = 523 * 2 ** ((step + (PENTATONIC[mechanic % 5] ?? 0)) / 12);
      this.#note("sine", pitch, pitch, 0.22, 0.06 * index);
    }
  }

  /** The sound of a thing as it comes on screen. */
  voice(name: string) {
    for (const note of VOICES[name] ?? []) this.#note(...note);
  }

  knock() {
    this.#note("square", 190, 120, 0.04);
  }

  crash() {
    this.#note("sawtooth", 220, 45, 0.4);
  }
}
