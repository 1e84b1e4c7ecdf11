// A tap on the toy finds the paint that is under it.

import { Color, MathUtils, Mesh, Raycaster, Vector2, Vector3 } from "three";
import type { GameView } from "../scene/game-view.ts";

/** A press that moves by more pixels than this turns the toy instead. */
const MAX_TAP_PIXELS = 6;
/** A vertex has its paint's colour, darkened by the toy's own shade to no less than this share. */
const DEEPEST_SHADE = 0.5;
/** A vertex that is further than this from every paint is of a part with a colour of its own. */
const MAX_DIFFERENCE = 0.2;

/** Calls `onTap` with the colour of the exhibit where it is tapped. Gives the way to stop. */
export function listenForTaps(view: GameView, onTap: (colour: Color) => void): () => void {
  const stopped = new AbortController();
  const down = new Vector2(Infinity, Infinity);
  const listen = (name: string, listener: (at: Vector2) => void): void => {
    const hear = (event: Event): void => {
      if (event instanceof PointerEvent) listener(new Vector2(event.clientX, event.clientY));
    };
    view.turntableArea?.addEventListener(name, hear, { signal: stopped.signal });
  };
  listen("pointerdown", (at) => down.copy(at));
  listen("pointerup", (at) => {
    const colour = at.distanceTo(down) <= MAX_TAP_PIXELS && colourAt(view, at);
    if (colour) onTap(colour);
  });
  return () => stopped.abort();
}

/** Which of a recipe's paints a vertex of this colour has, if any. */
export function paintOf(colour: Color, paints: Record<string, string>): string | undefined {
  // Square roots space colours about as the eye does.
  const toVector = (it: Color): Vector3 => new Vector3(...it.toArray().map(Math.sqrt));
  const seen = toVector(colour);
  const differences = Object.entries(paints).map(([id, hex]): [string, number] => {
    const paint = toVector(new Color(hex));
    const shade = MathUtils.clamp(seen.dot(paint) / (paint.lengthSq() || 1), DEEPEST_SHADE, 1);
    // Of two paints of one hue, that which needs less shade to match is the likelier.
    return [id, seen.distanceTo(paint.multiplyScalar(shade)) + (1 - shade) * 0.1];
  });
  return differences.sort((a, b) => a[1] - b[1]).find(([, gap]) => gap < MAX_DIFFERENCE)?.[0];
}

function colourAt({ camera, turntable, stage }: GameView, at: Vector2): Color | undefined {
  const { width, height } = stage.renderer.domElement.getBoundingClientRect();
  const ray = new Raycaster();
  ray.setFromCamera(new Vector2((at.x / width) * 2 - 1, 1 - (at.y / height) * 2), camera);
  for (const { object, face } of turntable.exhibit ? ray.intersectObject(turntable.exhibit) : []) {
    if (!(object instanceof Mesh) || !face || object.material.transparent) continue;
    return new Color().fromBufferAttribute(object.geometry.attributes.color, face.a);
  }
  return undefined;
}
