// The map that pans and zooms, and what a click, a drag or a key does with each tool.

import { signal, useComputed } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useWorld } from "../components/hooks.ts";
import { type Point, useViewport, ZoomButtons } from "../components/viewport.tsx";
import { ask } from "../engine/client.ts";
import type { Log, Pin } from "../engine/types.ts";
import { attempt } from "../notices.ts";
import { add } from "../records/actions.tsx";
import { go, redirect } from "../route.ts";
import { announceEdit, edit, forPlayers, overview, worldAddress } from "../session.ts";
import { say, words } from "../words.ts";
import { BrushBar, Trace, useBrush } from "./brush.tsx";
import { pinning } from "./button.tsx";
import { sharesOf, useCursor } from "./cursor.ts";
import { labelLayer, NAME_LAYERS, sizeOf } from "./drawing.ts";
import { type DrawnChart, Ground } from "./ground.tsx";
import { addressOfPin, journeyAddress, pointAddress } from "./journey.tsx";
import { NameCard, nameAt } from "./names.tsx";
import { PinCard, pinAt } from "./pins.tsx";
import { type Ends, Measure, type Tool, Toolbar } from "./tools.tsx";

/** Below this scale the names cannot be read, so a small screen opens on a part of the map. */
const READABLE_SCALE = 0.55;
/** How near a city a click may land, and how far a press must travel to be a drag, in pixels. */
const [NEAR_PX, DRAG_PX] = [18, 6];

const hiddenLayers = signal<string[]>([]);

interface MapProps {
  chart: DrawnChart;
  chosen?: Pin;
  isTravelling: boolean;
  log?: Log;
}

export function InteractiveMap({ chart, chosen, isTravelling, log }: MapProps) {
  const [width, height] = sizeOf(chart.svg);
  const viewport = useViewport([width, height], innerWidth < 700 ? READABLE_SCALE : 0);
  const names = useRef<HTMLDivElement>(null);
  const [wanted, setTool] = useState<Tool>("explore");
  const asked = pinning.value ? "pin" : wanted;
  const allowed = forPlayers.value && asked !== "measure" ? "explore" : asked;
  const tool = isTravelling ? "journey" : allowed;
  const [[from, to], setEnds] = useState<Ends>([]);
  const [held, setHeld] = useState<Pin>();
  const [dragPoint, setDragPoint] = useState<Point>();
  const wasDragged = useRef(false);
  const cities = useMemo(
    () => new Map(chart.pins.filter(({ list }) => list === "cidades").map((pin) => [pin.id, pin])),
    [chart],
  );
  const trail = useWorld(
    async () => (tool === "measure" && from && to ? ask("trail", from, to) : undefined),
    [tool, from, to],
  );
  const hidden = hiddenLayers.value;
  const isPictured = useMemo(() => chart.svg.includes("<image "), [chart]);
  // Over the user's own picture, a city's symbol needs a disc behind it to stand out.
  const hasDiscs = isPictured && !hidden.includes("cidades");
  const isName = (layer: string) => NAME_LAYERS.some((name) => name === layer);
  const hiddenGround = hidden.filter((layer) => !isName(layer));
  const needsLand = tool === "brush" || tool === "name";
  const isBrushing = tool === "brush" && !isPictured;
  const isAiming = tool === "pin" || (tool === "name" && !isPictured);
  const cursor = useCursor(chart, viewport);
  const brush = useBrush(chart, viewport, cursor, { hidden: hiddenGround, isInHand: isBrushing });
  const style = useComputed(() => {
    const { x, y, k } = viewport.view.value;
    return `transform:translate(${x}px,${y}px) scale(${k})`;
  });

  useLayoutEffect(() => {
    names.current?.replaceChildren(
      labelLayer(chart, ({ list, id }) => worldAddress("map", list, id)),
    );
  }, [chart]);
  useLayoutEffect(() => {
    for (const link of names.current?.querySelectorAll(".cidades") ?? [])
      link.classList.toggle("grab", tool === "move");
  }, [chart, tool]);
  useLayoutEffect(() => {
    if (chosen?.at) viewport.centre(chosen.at, READABLE_SCALE);
  }, [chosen?.anchor, viewport]);

  useLayoutEffect(() => {
    if (isTravelling && chart.party) viewport.centre(chart.party, READABLE_SCALE);
  }, [isTravelling, chart.party?.join(), viewport]);

  useLayoutEffect(
    () => () => {
      pinning.value = undefined;
    },
    [],
  );

  function recordAt(event: MouseEvent, all: Pin[]): Pin | undefined {
    const anchor = (event.target as Element).closest("a")?.getAttribute("data-anchor");
    const [x, y] = viewport.under(event);
    const isNear = ({ at }: Pin) =>
      at && Math.hypot(at[0] - x, at[1] - y) * viewport.view.peek().k < NEAR_PX;
    return all.find((pin) => pin.anchor === anchor) ?? all.find(isNear);
  }

  function cityAt(event: MouseEvent): Pin | undefined {
    return recordAt(event, [...cities.values()]);
  }

  function aim(event: MouseEvent) {
    const pin = recordAt(
      event,
      chart.pins.filter(({ list }) => list !== "reinos"),
    );
    redirect(pin ? addressOfPin(chart, pin) : pointAddress(chart, viewport.under(event)));
  }

  function act(point: Point) {
    (tool === "pin" ? pinAt : nameAt)(sharesOf(chart, point));
    if (pinning.value) setTool("explore");
  }

  function key(event: KeyboardEvent) {
    if (isBrushing) return brush.key(event);
    if (!isAiming) return viewport.press(event);
    if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      act(cursor.point());
    } else if (!cursor.press(event)) viewport.press(event);
  }

  function move(city: Pin, [x, y]: Point) {
    return attempt(async () => {
      await edit({ op: "move_city", id: city.id, x, y });
      setHeld(undefined);
      announceEdit(say("cityMoved", { name: city.name }));
    });
  }

  function place([x, y]: Point) {
    return attempt(async () => {
      const site = await ask("site", x, y);
      if (!overview.value?.counts.reinos) throw new Error(words.value.problems.noKingdom);
      if (!site?.is_land) throw new Error(words.value.problems.offLand);
      await add(
        "cidades",
        { celula: site.cell, ponto: site.point, reino_id: site.kingdom ?? "" },
        "map",
      );
    });
  }

  function click(event: MouseEvent) {
    const city = cityAt(event);
    if (tool === "explore")
      return (
        city &&
        !(event.target as Element).closest("a") &&
        go(worldAddress("map", city.list, city.id))
      );
    event.preventDefault();
    if (isAiming) return act(viewport.under(event));
    if (wasDragged.current || needsLand) return;
    if (tool === "place") place(viewport.under(event));
    else if (tool === "journey") aim(event);
    else if (tool === "measure") city && setEnds(from && !to ? [from, city.id] : [city.id]);
    else if (city) setHeld(city.id === held?.id ? undefined : city);
    else if (held) move(held, viewport.under(event));
  }

  function press(start: PointerEvent) {
    wasDragged.current = false;
    if (isBrushing) return brush.press(start);
    const city = (start.target as Element).closest(".grab") && cityAt(start);
    if (!city) return;
    start.preventDefault();
    const ended = new AbortController();
    const follow = (event: PointerEvent) => {
      wasDragged.current ||=
        Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > DRAG_PX;
      if (wasDragged.current) setDragPoint(viewport.under(event));
    };
    const drop = (event: PointerEvent) => {
      ended.abort();
      setDragPoint(undefined);
      if (wasDragged.current && event.type === "pointerup") move(city, viewport.under(event));
    };
    addEventListener("pointermove", follow, ended);
    addEventListener("pointerup", drop, ended);
    addEventListener("pointercancel", drop, ended);
  }

  const legs = log ? [log.line] : (trail?.legs ?? []);
  const ringed = {
    explore: [chosen],
    measure: [from, to].map((id) => cities.get(id ?? "")),
    journey: [],
    place: [],
    move: [held],
    brush: [],
    name: [],
    pin: [],
  }[tool];
  const rings = [...ringed.map((pin) => pin?.at), dragPoint].filter((at): at is Point =>
    Boolean(at),
  );
  return (
    <section class={`atlas ${tool}`} aria-label={say("map")}>
      <Toolbar
        tool={tool}
        hidden={hidden}
        isPictured={isPictured}
        onTool={(next) => {
          if (next === "journey") go(journeyAddress());
          else if (isTravelling) go(worldAddress("map"));
          setTool(next === "journey" ? "explore" : next);
          setHeld(undefined);
          pinning.value = cursor.at.value = undefined;
        }}
        onHidden={(layers) => {
          hiddenLayers.value = layers;
        }}
      />
      {isBrushing && <BrushBar chart={chart} />}
      <div class="stage">
        <div
          ref={viewport.frame}
          class={isBrushing ? "frame grab" : "frame"}
          role="application"
          aria-label={say(isBrushing ? "brushKeys" : isAiming ? "aimKeys" : "mapKeys")}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys pan it
          tabIndex={0}
          data-acts={tool === "explore" ? undefined : ""}
          onKeyDown={key}
          onClick={click}
          onPointerDown={press}
          onPointerMove={(event) => {
            if (isBrushing) cursor.at.value = viewport.under(event);
          }}
          onPointerLeave={() => {
            cursor.at.value = undefined;
          }}
        >
          <div class="sheet" style={style}>
            <div style={{ width: `${width}px`, height: `${height}px` }}>
              <Ground chart={chart} hidden={hiddenGround} viewport={viewport} />
              <svg class="marks" viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
                <path d={legs.map((leg) => `M${leg.join("L")}`).join("")} />
                {log?.days.map(({ camp: [x, y] }, index) => (
                  <g key={index} class="camp" transform={`translate(${x} ${y})`}>
                    <circle r={10} />
                    <text y={5}>{index + 1}</text>
                  </g>
                ))}
                {hasDiscs &&
                  [...cities.values()].map(
                    ({ id, at }) =>
                      at && <circle key={id} class="pin" cx={at[0]} cy={at[1]} r={15} />,
                  )}
                {rings.map(([x, y], index) => (
                  <circle key={index} cx={x} cy={y} r={19} />
                ))}
              </svg>
              <div
                ref={names}
                class={["names", ...hidden.filter(isName).map((layer) => `no-${layer}`)].join(" ")}
              />
              {(isBrushing || isAiming) && (
                <Trace chart={chart} cursor={cursor} brush={isBrushing ? brush : undefined} />
              )}
            </div>
          </div>
        </div>
        <div class="over">
          {tool === "measure" && (
            <Measure cities={cities} ends={[from, to]} trail={trail} onEnds={setEnds} />
          )}
          {needsLand && isPictured && <p class="card">{words.value.problems.pictured}</p>}
          {tool === "name" && isAiming && <NameCard />}
          {tool === "pin" && <PinCard />}
          {(isBrushing || isAiming) && (
            <p class="card keys" aria-hidden="true">
              {say(isBrushing ? "brushKeys" : "aimKeys")}
            </p>
          )}
          {tool === "place" && <p class="card">{say("placeHint")}</p>}
          {tool === "move" && (
            <p class="card">{held ? say("moveWhere", { name: held.name }) : say("moveHint")}</p>
          )}
        </div>
        <ZoomButtons viewport={viewport} />
      </div>
    </section>
  );
}
