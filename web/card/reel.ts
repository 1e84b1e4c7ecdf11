// Makes a card's film and stills from a bot's play.

import type { Footage } from "../generated/types/evolve/Footage.ts";
import init, { Run } from "../generated/wasm/player.js";
import { createElement } from "../player/dom.ts";
import { labelOf } from "../player/instructions.ts";
import { CREAM, INK, roundedBox } from "../player/looks/pen.ts";
import { drawTag } from "../player/marks.ts";
import { drawMoment } from "../player/mod-page/film.ts";
import { type Pen, readCues } from "../player/scene.ts";
import { View } from "../player/view.ts";
import type { Language } from "../player/words.ts";
import { chooseMoments, type Moment } from "./moments.ts";

export interface Still {
  url: string;
  seconds: number;
  /** The index of the step that has just fired, if that is why it was taken. */
  step?: number;
}

export interface Reel {
  /** The width of a frame, over its height. */
  ratio: number;
  canvas: HTMLCanvasElement;
  stills: Still[];
  /** Moves the film on, and starts it again at its end. */
  play(elapsed: number): void;
}

type Gauge = [name: string, share: number];

const STILLS = 5;
const TICK_SECONDS = 1 / 60;
const MAX_TICKS = 600;
/** A still is taken this long after its rule fires, when the effect can be seen. */
const EFFECT_TICKS = 7;
/** For how long the film shows that a button was pressed. */
const PRESS_TICKS = 14;
const FRAME_PIXELS = 480;

/** Draws meters down the top left of a frame that is `width` units wide. */
function drawGauges(pen: Pen, gauges: Gauge[], width: number) {
  const unit = width / 360;
  for (const [row, [name, share]] of gauges.slice(0, 4).entries()) {
    pen.save();
    pen.transform(unit, 0, 0, unit, 8 * unit, (8 + 44 * row) * unit);
    roundedBox(pen, `${INK}cc`, 0, 0, 132, 40, 9);
    roundedBox(pen, "#ffffff33", 8, 26, 116, 8, 4);
    roundedBox(pen, "#ffd166", 8, 26, 116 * share, 8, 4);
    Object.assign(pen, { font: "800 18px system-ui, sans-serif", fillStyle: CREAM });
    pen.fillText(name, 8, 20, 116);
    pen.restore();
  }
}

function stillOf(canvas: HTMLCanvasElement, seconds: number, step?: number): Still {
  return { url: canvas.toDataURL("image/jpeg", 0.88), seconds, step };
}

function arcadeReel(
  { game, replay, mechanic, rules }: Footage & { host: "arcade" },
  language: Language,
): Reel {
  const canvas = createElement("canvas");
  const opened = new Run(game.source, 0);
  const rewind = () => opened.replay(BigInt(replay.seed), replay.level, replay.inputs, replay.from);
  const newView = () =>
    Object.assign(new View(canvas, game, undefined, false), { language, pixels: FRAME_PIXELS });
  let [run, view, tick, unplayed] = [rewind(), newView(), 0, 0];
  /** The tick at which each button was last down. */
  let pressedAt = [-PRESS_TICKS, -PRESS_TICKS];

  function restart() {
    run.free();
    [run, view, tick, pressedAt] = [rewind(), newView(), 0, [-PRESS_TICKS, -PRESS_TICKS]];
    view.follow(run, true);
  }

  /** Plays one tick, and gives the steps that the player set off in it. Undefined at the end of the film. */
  function step(): number[] | undefined {
    if (tick >= MAX_TICKS || !run.perform()) return;
    const cues = readCues(run.cues());
    if (cues.some((it) => it.type === "cleared")) return;
    for (const cue of cues) view.show(cue);
    view.follow(
      run,
      cues.some((it) => it.type === "failed"),
    );
    tick += 1;
    pressedAt = pressedAt.map((at, button) => (run.buttons()[button] ? tick : at));
    const fired = cues
      .filter((it) => it.type === "fired" && game.shows[it.index] !== null)
      .map((it) => rules.indexOf(it.index));
    return fired.filter((it) => it >= 0);
  }

  function draw(elapsed: number) {
    view.draw(elapsed, 1);
    const pen = canvas.getContext("2d");
    if (!pen) return;
    const gauges = [...run.meters()].flatMap((value, index): Gauge[] => {
      const [size, since = 1] = game.meters[index] ?? [];
      return size && since > 1 ? [[game[language].meters[index] ?? "", value / size]] : [];
    });
    drawGauges(pen, gauges, game.size[0]);
    for (const [index, button] of (["main", "other"] as const).entries()) {
      const isPlain = button === "main" && !game.powers[0] && !game[language].buttons[0];
      if (isPlain || tick - (pressedAt[index] ?? 0) >= PRESS_TICKS) continue;
      const place: [number, number] = [game.size[0] * (index ? 0.27 : 0.73), game.size[1] - 30];
      drawTag(pen, labelOf(button, game, language), place, game.size, ["#ffd166", INK, 24]);
    }
  }

  /** How plain the mechanic is: its things are near the middle, or it has dimmed or turned the world. */
  function presenceNow(): number {
    const [width, height] = game.size;
    const own = view.inSight.filter((it) => game.kinds[it.kind]?.mechanic === mechanic);
    const centred = own.map((it) => 1 - Math.hypot(it.x / width - 0.5, it.y / height - 0.5));
    return Math.max(0, ...centred, 1 - run.sight() / height, (run.down()[1] ?? 1) < 0.99 ? 0.8 : 0);
  }

  restart();
  const [firings, presence] = [[] as Moment[], [0]];
  for (let fired = step(); fired; fired = step()) {
    firings.push(...fired.map((it) => ({ at: tick + EFFECT_TICKS, step: it })));
    presence.push(presenceNow());
  }
  const moments = chooseMoments(firings, presence, STILLS);
  restart();
  const stills = moments.map(({ at, step: fired }) => {
    while (tick < at && step()) view.advance(TICK_SECONDS);
    // The view eases sizes from frame to frame, and a still has no frame before it.
    view.settle();
    draw(0);
    return stillOf(canvas, tick * TICK_SECONDS, fired);
  });
  restart();
  draw(0);

  function play(elapsed: number) {
    for (unplayed += elapsed; unplayed >= TICK_SECONDS; unplayed -= TICK_SECONDS) {
      if (!step()) restart();
    }
    draw(elapsed);
  }
  return { ratio: game.size[0] / game.size[1], canvas, stills, play };
}

function arenaReel(
  { film, mechanic, meters }: Footage & { host: "arena" },
  language: Language,
): Reel {
  const [ratio, last] = [0.8, film.frames.length - 1];
  const size = { width: FRAME_PIXELS, height: FRAME_PIXELS / ratio };
  const canvas = Object.assign(createElement("canvas"), size);
  function draw(time: number) {
    const [pen, frame] = [canvas.getContext("2d"), film.frames[Math.floor(time)]];
    if (!pen || !frame) return;
    drawMoment(pen, film, time);
    const gauges = meters.flatMap((it, index): Gauge[] =>
      it ? [[it[0][language], (frame.meters[index] ?? 0) / it[1]]] : [],
    );
    drawGauges(pen, gauges, canvas.width);
  }
  const firings = film.frames.flatMap(({ fired }, at) =>
    fired.includes(mechanic) ? [{ at }] : [],
  );
  const stills = chooseMoments(
    firings,
    film.frames.map(() => 1),
    STILLS,
  ).map(({ at }) => {
    draw(at);
    return stillOf(canvas, at * film.seconds_a_frame);
  });
  let time = 0;
  function play(elapsed: number) {
    time = (time + elapsed / film.seconds_a_frame) % Math.max(1, last);
    draw(time);
  }
  return { ratio, canvas, stills, play };
}

/** `engine` is the 2D engine, in Base64. A mod's film is already numbers, and needs none. */
export async function reelOf(footage: Footage, language: Language, engine: string): Promise<Reel> {
  if (footage.host === "arena") return arenaReel(footage, language);
  await init({ module_or_path: Uint8Array.from(atob(engine), (it) => it.charCodeAt(0)) });
  return arcadeReel(footage, language);
}
