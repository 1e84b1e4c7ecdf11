// Every sound is made here, from oscillators and filtered noise.

import { effect } from "@preact/signals";
import { MathUtils } from "three";
import { settings } from "../saved.ts";

export interface Voice {
  wave: OscillatorType | "noise";
  /** In hertz: an oscillator's pitch, or the centre of the noise. */
  from: number;
  to?: number;
  /** In seconds, like `delay`. */
  length: number;
  gain: number;
  delay?: number;
}

type Bus = "effects" | "music";

interface AudioGraph {
  context: AudioContext;
  buses: Record<Bus, GainNode>;
  noise: AudioBuffer;
}

export class Synth {
  #graph?: AudioGraph;

  constructor() {
    // A browser starts sound only in a gesture, and may stop it while another tab is in front.
    for (const gesture of ["pointerup", "keydown", "click"]) {
      addEventListener(gesture, () => this.#wake(), { capture: true });
    }
    document.addEventListener("visibilitychange", () => {
      if (this.#graph) this.#wake();
    });
  }

  /** The audio clock, or nothing while there is no sound. */
  get time(): number | undefined {
    const context = this.#graph?.context;
    return context?.state === "running" && settings.peek().sound ? context.currentTime : undefined;
  }

  play(bus: Bus, { wave, from, to = from, length, gain, delay = 0 }: Voice): void {
    if (!this.#graph || this.time === undefined) return;
    const { context, buses, noise } = this.#graph;
    const start = context.currentTime + delay;
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(gain, start + 0.004);
    envelope.gain.exponentialRampToValueAtTime(0.001, start + length);

    const pitched =
      wave === "noise"
        ? new BiquadFilterNode(context, { type: "bandpass", Q: 0.9 })
        : new OscillatorNode(context, { type: wave });
    pitched.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + length);
    pitched.connect(envelope).connect(buses[bus]);

    const source =
      pitched instanceof OscillatorNode
        ? pitched
        : new AudioBufferSourceNode(context, { buffer: noise, loop: true });
    if (source !== pitched) source.connect(pitched);
    source.onended = () => envelope.disconnect();
    source.start(start);
    source.stop(start + length);
  }

  #wake(): void {
    if (typeof AudioContext === "undefined") return;
    this.#graph ??= build();
    const { context } = this.#graph;
    // Refused without a gesture, in which case the next one asks again.
    (document.hidden ? context.suspend() : context.resume()).catch(() => {});
  }
}

function build(): AudioGraph {
  const context = new AudioContext();
  const limiter = new DynamicsCompressorNode(context, { threshold: -14, ratio: 8 });
  limiter.connect(context.destination);
  const bus = (name: Bus): GainNode => {
    const node = new GainNode(context);
    node.connect(limiter);
    effect(() => {
      const level = MathUtils.clamp(settings.value[name], 0, 1);
      node.gain.value = settings.value.sound ? level ** 2 : 0;
    });
    return node;
  };
  const noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
  noise.copyToChannel(
    new Float32Array(noise.length).map(() => Math.random() * 2 - 1),
    0,
  );
  return { context, buses: { effects: bus("effects"), music: bus("music") }, noise };
}

/** The pitch of a MIDI note, where 60 is middle C. */
export function hertz(note: number): number {
  return 440 * 2 ** ((note - 69) / 12);
}
