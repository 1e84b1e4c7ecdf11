// The engine's SVG map, in a frame that zooms and scrolls.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { words } from "./session.ts";

const STEP = 1.6;
const CLOSEST = STEP ** 5;
/** On a screen narrower than this, the whole map is too small to read, so it opens zoomed in. */
const NARROW = 700;

export function Atlas({ svg }: { svg: string }) {
  const zoom = useSignal(innerWidth < NARROW ? STEP ** 2 : 1);
  const frame = useRef<HTMLDivElement>(null);
  /** The share of the map's width and height that is at the middle of the frame. */
  const middle = useRef({ x: 0.5, y: 0.5 });

  useLayoutEffect(() => {
    const drawing = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    frame.current?.replaceChildren(drawing);
  }, [svg]);

  useLayoutEffect(() => {
    const view = frame.current;
    view?.scrollTo(
      middle.current.x * view.scrollWidth - view.clientWidth / 2,
      middle.current.y * view.scrollHeight - view.clientHeight / 2,
    );
  }, [svg, zoom.value]);

  function remember(view: HTMLElement) {
    middle.current = {
      x: (view.scrollLeft + view.clientWidth / 2) / view.scrollWidth,
      y: (view.scrollTop + view.clientHeight / 2) / view.scrollHeight,
    };
  }

  const say = words.value;
  const button = (label: string, sign: string, factor: number) => (
    <button
      type="button"
      class="button"
      aria-label={label}
      disabled={zoom.value * factor < 0.99 || zoom.value * factor > CLOSEST + 0.01}
      onClick={() => {
        zoom.value *= factor;
      }}
    >
      {sign}
    </button>
  );

  return (
    <section class="atlas" aria-label={say.map}>
      <div
        ref={frame}
        class="frame"
        style={{ "--zoom": zoom.value }}
        onScroll={({ currentTarget }) => remember(currentTarget)}
        onPointerMove={({ currentTarget, buttons, pointerType, movementX, movementY }) => {
          if (buttons === 1 && pointerType === "mouse") {
            currentTarget.scrollBy(-movementX, -movementY);
          }
        }}
      />
      <div class="zoom">
        {button(say.zoomIn, "+", STEP)}
        {button(say.zoomOut, "−", 1 / STEP)}
      </div>
      <p>{say.mapHint}</p>
    </section>
  );
}
