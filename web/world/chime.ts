// The short sound of a finished world: three rising bell notes.

const NOTES_HZ = [523.25, 783.99, 1046.5];
const APART = 0.11;
const RING = 0.9;

export function chime(): void {
  const audio = new AudioContext();
  NOTES_HZ.forEach((frequency, index) => {
    const start = audio.currentTime + index * APART;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.16, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, start + RING);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + RING);
    if (index === NOTES_HZ.length - 1) tone.addEventListener("ended", () => audio.close());
  });
}
