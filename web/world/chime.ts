// The short sound of a finished world: three rising bell notes.

const NOTES_HZ = [523.25, 783.99, 1046.5];
const NOTE_GAP_S = 0.11;
const NOTE_LENGTH_S = 0.9;

let unlocked: AudioContext | undefined;

/**
 * Prepares the next chime. Call it in the handler of a completed tap: iOS keeps audio silent if it
 * is started at any other time, such as when the forge screen ends.
 */
export function unlockChime(): AudioContext {
  unlocked ??= new AudioContext();
  unlocked.resume().catch(() => {});
  return unlocked;
}

export function chime(): void {
  const audio = unlockChime();
  unlocked = undefined;
  NOTES_HZ.forEach((frequency, index) => {
    const start = audio.currentTime + index * NOTE_GAP_S;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.16, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, start + NOTE_LENGTH_S);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + NOTE_LENGTH_S);
    if (index === NOTES_HZ.length - 1) tone.addEventListener("ended", () => audio.close());
  });
}
