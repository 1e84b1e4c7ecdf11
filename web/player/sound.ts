// Every sound is a few synthesised notes, so the file carries no audio.

const PENTATONIC = [0, 2, 4, 7, 9, 12, 14, 16];

export class Sound {
  on = true;
  #audio?: AudioContext;

  /** Browsers allow sound only after a key or a touch. */
  wake() {
    this.#audio ??= new AudioContext();
    void this.#audio.resume();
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

  /** The tune climbs with the score. */
  point(score: number) {
    const pitch = 523 * 2 ** ((PENTATONIC[Math.floor(score) % PENTATONIC.length] ?? 0) / 12);
    this.#note("triangle", pitch, pitch, 0.3);
  }

  /** Each mechanic has its own key. */
  flourish(mechanic: number) {
    for (const [index, step] of [0, 7, 12].entries()) {
      const pitch = 523 * 2 ** ((step + (PENTATONIC[mechanic % 5] ?? 0)) / 12);
      this.#note("sine", pitch, pitch, 0.22, 0.06 * index);
    }
  }

  knock() {
    this.#note("square", 190, 120, 0.04);
  }

  crash() {
    this.#note("sawtooth", 220, 45, 0.4);
  }
}
