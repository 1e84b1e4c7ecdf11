// A point on the map that the arrow keys move, for the tools that a pointer would otherwise aim.

import { type Signal, useSignal } from "@preact/signals";
import type { Point, Viewport } from "../components/viewport.tsx";
import type { Chart } from "../engine/types.ts";

const WAYS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** How many cells an arrow key moves it, without Shift and with. */
const [STEP, LEAP] = [1, 5];
/** The view follows once it comes this near to the edge of the frame. */
const EDGE_PX = 24;

const between = (value: number, least: number, most: number) =>
  Math.min(most, Math.max(least, value));

/** A point of the drawing in fractions of the map's width and height, or the nearest on the map. */
export function sharesOf({ sheet: [[left, top], [width, height]] }: Chart, [x, y]: Point): Point {
  return [between((x - left) / width, 0, 1), between((y - top) / height, 0, 1)];
}

export interface Cursor {
  /** It is nowhere until a key or the mouse has put it somewhere. */
  at: Signal<Point | undefined>;
  /** Where it is, or else the middle of the view. */
  point(): Point;
  /** Returns true if the key moved it. */
  press(event: KeyboardEvent): boolean;
}

export function useCursor(chart: Chart, viewport: Viewport): Cursor {
  const at = useSignal<Point | undefined>(undefined);
  const frame = (): Point => {
    const { clientWidth = 0, clientHeight = 0 } = viewport.frame.current ?? {};
    return [clientWidth, clientHeight];
  };
  const point = () => {
    const [width, height] = frame();
    return at.peek() ?? viewport.view.peek().invert([width / 2, height / 2]);
  };
  function press(event: KeyboardEvent) {
    const way = WAYS[event.key];
    if (!way || event.ctrlKey || event.metaKey || event.altKey) return false;
    event.preventDefault();
    const [[left, top], [width, height]] = chart.sheet;
    const [[x, y], step] = [point(), chart.cell * (event.shiftKey ? LEAP : STEP)];
    const next: Point = [
      between(x + way[0] * step, left, left + width),
      between(y + way[1] * step, top, top + height),
    ];
    at.value = next;
    const [onScreen, [right, bottom]] = [viewport.view.peek().apply(next), frame()];
    const room = Math.min(...onScreen, right - onScreen[0], bottom - onScreen[1]);
    if (room < EDGE_PX) viewport.centre(next, 0);
    return true;
  }
  return { at, point, press };
}
