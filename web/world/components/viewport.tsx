// Panning and zooming a sheet inside a frame, by mouse, touch, keys and buttons.

import { type Signal, useSignal } from "@preact/signals";
import { select } from "d3-selection";
import { type ZoomTransform, zoom, zoomIdentity } from "d3-zoom";
import { Maximize, Minus, Plus } from "lucide";
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Button } from "../../ui/icon.tsx";
import { say } from "../words.ts";

const ZOOM_STEP = 1.6;
const MAX_SCALE = 4;
const KEY_PAN_PX = 80;

export type Point = [x: number, y: number];

export interface Viewport {
  frame: RefObject<HTMLDivElement | null>;
  view: Signal<ZoomTransform>;
  /** The point of the sheet that is under a pointer. */
  under(event: MouseEvent): Point;
  fit(): void;
  scaleBy(factor: number): void;
  centre(on: Point, atLeast: number): void;
  press(event: KeyboardEvent): void;
}

/** What has the class `grab` is dragged by itself, unless with Shift or with two fingers. */
function movesView(event: MouseEvent | TouchEvent): boolean {
  if ("touches" in event ? event.touches.length > 1 : event.type === "wheel") return true;
  if ("button" in event && event.button) return false;
  return event.shiftKey || !(event.target as Element).closest(".grab");
}

/** At first the whole sheet fits the frame, unless its scale would be below `smallest`. */
export function useViewport([width, height]: Point, smallest = 0): Viewport {
  const frame = useRef<HTMLDivElement>(null);
  const view = useSignal(zoomIdentity);

  const [viewport, start] = useMemo((): [Viewport, () => () => void] => {
    const behaviour = zoom<HTMLDivElement, unknown>()
      .clickDistance(5)
      .duration(0)
      .filter(movesView)
      .on("zoom", ({ transform }) => {
        view.value = transform;
      });
    const selection = () => select(frame.current as HTMLDivElement);
    const whole = () => {
      const { clientWidth, clientHeight } = selection().node() as HTMLElement;
      return Math.min(clientWidth / width, clientHeight / height, 1.4) || 1;
    };
    const show = (scale: number, [x, y]: Point) => {
      const slack = Math.max(width, height) / 40;
      behaviour.scaleExtent([whole() * 0.8, MAX_SCALE]).translateExtent([
        [-slack, -slack],
        [width + slack, height + slack],
      ]);
      selection().call(behaviour.scaleTo, scale).call(behaviour.translateTo, x, y);
    };
    const viewport: Viewport = {
      frame,
      view,
      under({ clientX, clientY }) {
        const { left, top } = (frame.current as HTMLElement).getBoundingClientRect();
        return view.peek().invert([clientX - left, clientY - top]);
      },
      fit: () => show(whole(), [width / 2, height / 2]),
      scaleBy: (factor) => void selection().call(behaviour.scaleBy, factor),
      centre: (on, atLeast) => show(Math.max(view.peek().k, atLeast), on),
      press(event) {
        const way = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[
          event.key
        ];
        const factor = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP }[event.key];
        if ((!way && !factor) || event.ctrlKey || event.metaKey || event.altKey) return;
        event.preventDefault();
        const [x = 0, y = 0] = (way ?? []).map((sign) => (sign * KEY_PAN_PX) / view.peek().k);
        selection()
          .call(behaviour.translateBy, x, y)
          .call(behaviour.scaleBy, factor ?? 1);
      },
    };
    const start = () => {
      const element = selection().call(behaviour);
      const open = () => show(Math.max(whole(), smallest), [width / 2, height / 2]);
      // A frame that is hidden for now has no size to fit to.
      const shown = new ResizeObserver(([entry]) => {
        if (!entry?.contentRect.width) return;
        shown.disconnect();
        open();
      });
      if (frame.current?.clientWidth) open();
      else shown.observe(frame.current as HTMLElement);
      return () => {
        shown.disconnect();
        element.on(".zoom", null);
      };
    };
    return [viewport, start];
  }, [width, height, smallest, view]);

  useLayoutEffect(start, [start]);
  return viewport;
}

export function ZoomButtons({ viewport }: { viewport: Viewport }) {
  return (
    <div class="zoom">
      <Button
        icon={Plus}
        label={say("zoomIn")}
        bare
        repeats
        onClick={() => viewport.scaleBy(ZOOM_STEP)}
      />
      <Button
        icon={Minus}
        label={say("zoomOut")}
        bare
        repeats
        onClick={() => viewport.scaleBy(1 / ZOOM_STEP)}
      />
      <Button icon={Maximize} label={say("zoomFit")} bare onClick={viewport.fit} />
    </div>
  );
}
