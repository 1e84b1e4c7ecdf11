// The painted part of the map: the whole sheet, a sharper part over what is in sight, and the patches of the
// latest brush strokes.

import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { useAsync, useWorld } from "../components/hooks.ts";
import type { Point, Viewport } from "../components/viewport.tsx";
import { ask } from "../engine/client.ts";
import type { Chart } from "../engine/types.ts";
import { overview } from "../session.ts";
import { labelLayer, type Painting, paint, paintGround, splitLayers, toImage } from "./drawing.ts";
import { type LaidPatch, liftPatches, patches, strokesMade, whenBrushRests } from "./patches.ts";

/** The sharper part is painted once the view has been still for this long. */
const SETTLED_MS = 200;
const MAX_PATCH_SCALE = 2;

/** A chart, with the count of the strokes that had been made when it was drawn. */
export type DrawnChart = Chart & { strokes: number };

/**
 * Reads the map after a short delay. A large one is slow to draw, so the screen's other requests go
 * first.
 */
export function useChart(): DrawnChart | undefined {
  return useWorld(async () => {
    const wanted = overview.value;
    await whenBrushRests();
    await new Promise((resolve) => setTimeout(resolve, 30));
    if (wanted !== overview.value) return;
    return { strokes: strokesMade(), ...(await ask("chart")) };
  });
}

/** Copies the painted ground of a chart onto the canvas that takes the ref. */
function useGround(chart: DrawnChart, hidden: string[]) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [painting, strokes = 0] =
    useAsync(
      async () => [await paintGround(splitLayers(chart.svg)[0], hidden), chart.strokes] as const,
      [chart, hidden.join()],
    ) ?? [];
  useLayoutEffect(() => liftPatches(strokes), [strokes]);
  useLayoutEffect(() => () => liftPatches(strokesMade()), []);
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
  chart,
  hidden,
  viewport,
}: {
  chart: DrawnChart;
  hidden: string[];
  viewport: Viewport;
}) {
  const [whole, painting] = useGround(chart, hidden);
  const part = useRef<HTMLCanvasElement>(null);

  useEffect(() => {
    const [sharp, frame] = [part.current, viewport.frame.current];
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
      <canvas ref={part} />
      {patches.value.map((patch) => (
        <Patch key={patch.stroke} patch={patch} viewport={viewport} />
      ))}
    </>
  );
}

function Patch({ patch: { image, corner }, viewport }: { patch: LaidPatch; viewport: Viewport }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const scale = viewport.view.peek().k * Math.min(2, devicePixelRatio);
    if (canvas.current) paint(canvas.current, image, Math.min(scale, MAX_PATCH_SCALE));
  }, [image]);
  const [[left, top], { width, height }] = [corner, image];
  const style = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
  return <canvas ref={canvas} class="patch" style={style} />;
}

/** The whole map, with no panning, zooming or links. */
export function MapPreview({
  chart,
  onPainted,
}: {
  chart: DrawnChart;
  onPainted(painting: Painting): void;
}) {
  const [canvas, painting] = useGround(chart, []);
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
