// The painted part of the map: the whole sheet, and a sharper patch over what is in sight.

import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { useAsync, useWorld } from "../components/hooks.ts";
import type { Point, Viewport } from "../components/viewport.tsx";
import { ask } from "../engine/client.ts";
import type { Chart } from "../engine/types.ts";
import { labelLayer, type Painting, paint, paintGround, splitLayers, toImage } from "./drawing.ts";

/** The patch is painted once the view has been still for this long. */
const SETTLED_MS = 200;

/**
 * Reads the map after a short delay. A large one is slow to draw, so the screen's other requests go
 * first.
 */
export function useChart(): Chart | undefined {
  return useWorld(() => new Promise((resolve) => setTimeout(resolve, 30)).then(() => ask("chart")));
}

/** Copies the painted ground of `svg` onto the canvas that takes the ref. */
function useGround(svg: string, hidden: string[]) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const painting = useAsync(() => paintGround(splitLayers(svg)[0], hidden), [svg, hidden.join()]);
  useLayoutEffect(() => {
    if (!painting || !canvas.current) return;
    const { width, height } = painting.whole;
    Object.assign(canvas.current, { width, height })
      .getContext("2d")
      ?.drawImage(painting.whole, 0, 0);
  }, [painting]);
  return [canvas, painting] as const;
}

export function Ground({
  svg,
  hidden,
  viewport,
}: {
  svg: string;
  hidden: string[];
  viewport: Viewport;
}) {
  const [whole, painting] = useGround(svg, hidden);
  const patch = useRef<HTMLCanvasElement>(null);

  useEffect(() => {
    const [sharp, frame] = [patch.current, viewport.frame.current];
    if (!painting || !sharp || !frame) return;
    const { image } = painting;
    const coarse = painting.whole.width / image.width;
    sharp.hidden = true;
    const sharpen = () => {
      const view = viewport.view.peek();
      const scale = view.k * Math.min(2, devicePixelRatio);
      sharp.hidden = scale <= coarse * 1.25 || frame.clientWidth === 0;
      if (sharp.hidden) return;
      const [[x, y], size] = [
        view.invert([0, 0]),
        [frame.clientWidth / view.k, frame.clientHeight / view.k] as Point,
      ];
      paint(sharp, image, scale, [x, y], size);
      sharp.style.cssText = `left:${x}px;top:${y}px;width:${sharp.width / scale}px;height:${sharp.height / scale}px`;
    };
    let timer: ReturnType<typeof setTimeout> | undefined;
    const stop = viewport.view.subscribe(() => {
      clearTimeout(timer);
      timer = setTimeout(sharpen, SETTLED_MS);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [painting, viewport]);

  return (
    <>
      <canvas ref={whole} class="whole" />
      <canvas ref={patch} />
    </>
  );
}

/** The whole map, with no panning, zooming or links. */
export function MapPreview({
  chart,
  onPainted,
}: {
  chart: Chart;
  onPainted(painting: Painting): void;
}) {
  const [canvas, painting] = useGround(chart.svg, []);
  const names = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => names.current?.replaceChildren(labelLayer(chart)), [chart]);
  useEffect(() => painting && onPainted(painting), [painting]);
  return (
    <div class={painting ? "overlook painted" : "overlook"} aria-hidden="true">
      <canvas ref={canvas} />
      <div ref={names} />
    </div>
  );
}

/** The map with only some of its layers, as one picture. */
export function MapStill({ svg, hidden, width }: { svg: string; hidden: string[]; width: number }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const image = useAsync(() => toImage(svg, hidden), [svg, hidden.join()]);
  useEffect(() => {
    if (image && canvas.current) paint(canvas.current, image, width / image.width);
  }, [image, width]);
  return <canvas ref={canvas} class={image ? "still painted" : "still"} />;
}
