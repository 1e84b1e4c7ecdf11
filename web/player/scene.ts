// Reads the engine's flat arrays, names the colours that rules files use, and has the simplest
// drawing functions.

export interface Body {
  id: number;
  kind: number;
  shape: (typeof SHAPES)[number];
  x: number;
  y: number;
  halfWidth: number;
  halfHeight: number;
  vx: number;
  vy: number;
  charge: number;
  health: number;
  /** How many things it holds. */
  load: number;
  /** The share of its warning that is left. Zero once it is live. */
  warning: number;
}

export interface Cue {
  type: (typeof CUES)[number];
  /** The rule that fired, or the kind that was hit, removed or forgiven. */
  index: number;
  x: number;
  y: number;
  /** Where a beam ends. */
  to: [number, number];
}

export type Pen = CanvasRenderingContext2D;

const SHAPES = ["circle", "box", "gap", "segment"] as const;
const CUES = ["fired", "removed", "failed", "cleared", "hit", "hurt", "forgiven", "beam"] as const;

const COLOURS: Record<string, string> = {
  gold: "#ffd166",
  coral: "#ff7a66",
  mint: "#6ff0c0",
  sky: "#8fd3ff",
  violet: "#d0a6ff",
  cream: "#fff8ea",
  moss: "#3f9a78",
  slate: "#7480a8",
};

/** The roles in drawing order, from the back to the front. */
export const LAYERS = ["wall", "goal", "ally", "hazard", "pickup", "shot", "avatar"];

export function colourOf(name = ""): string {
  return COLOURS[name] ?? "#fff8ea";
}

/**
 * The colour of the mechanics added in version `since`, for their descriptions and their effects.
 */
export function tintOf(since: number): string {
  return colourOf(["mint", "sky", "violet", "coral"][since % 4]);
}

function rows<T>(numbers: Float32Array, width: number, read: (at: (i: number) => number) => T) {
  return Array.from({ length: numbers.length / width }, (_, row) =>
    read((column) => numbers[row * width + column] ?? 0),
  );
}

export function readBodies(numbers: Float32Array): Body[] {
  return rows(numbers, 13, (at) => ({
    id: at(0),
    kind: at(1),
    shape: SHAPES[at(2)] ?? "circle",
    x: at(3),
    y: at(4),
    halfWidth: at(5),
    halfHeight: at(6),
    vx: at(7),
    vy: at(8),
    charge: at(9),
    health: at(10),
    load: at(11),
    warning: at(12),
  }));
}

export function readCues(numbers: Float32Array): Cue[] {
  return rows(numbers, 6, (at) => ({
    type: CUES[at(0)] ?? "fired",
    index: at(1),
    x: at(2),
    y: at(3),
    to: [at(4), at(5)],
  }));
}

/** A fixed number in 0..1 for each whole number, for scenery that must not flicker. */
export function noise(index: number): number {
  const wave = Math.sin(index * 127.1) * 43758.5453;
  return wave - Math.floor(wave);
}

export function oval(pen: Pen, fill: string, x: number, y: number, rx: number, ry = rx, turn = 0) {
  pen.fillStyle = fill;
  pen.beginPath();
  pen.ellipse(x, y, rx, ry, turn, 0, 2 * Math.PI);
  pen.fill();
}

/** Draws a soft round light. `colour` must be written `#rrggbb`. */
export function glow(pen: Pen, colour: string, x: number, y: number, radius: number) {
  const light = pen.createRadialGradient(x, y, 0, x, y, radius);
  light.addColorStop(0, `${colour}88`);
  light.addColorStop(1, `${colour}00`);
  pen.fillStyle = light;
  pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
}
