// A still of a game in play, drawn with the player's own pictures once it comes into view.

import { Code } from "lucide";
import { useRef } from "preact/hooks";
import type { Film } from "../../generated/types/evolve/Film.ts";
import type { Replay } from "../../generated/types/evolve/Replay.ts";
import type { Version } from "../../generated/types/evolve/Version.ts";
import type { Scene } from "../../generated/types/studio/Scene.ts";
import { drawBackdrop } from "../../player/backdrops/index.ts";
import { drawBody } from "../../player/looks/index.ts";
import { drawDarkness, drawWarning } from "../../player/marks.ts";
import { drawMoment } from "../../player/mod-page/film.ts";
import { colourOf, LAYERS } from "../../player/scene.ts";
import { Icon } from "../../ui/icon.tsx";
import { backend } from "../backends/current.ts";
import { examplePicture } from "../backends/example-pictures.ts";
import { isExample } from "../backends/examples.ts";
import { startEngine } from "../engine/client.ts";
import { isFreeForm } from "./frame.tsx";
import { useLoaded, useSeen } from "./loading.ts";

const WIDTH = 420;

type Still = { url: string; focus: number };

/** Thumbnails have their own worker, because a bot may have to play first, which is slow. */
let sceneEngine: ReturnType<typeof startEngine> | undefined;
const stills = new Map<string, Promise<Still>>();

function paint({ sky, size, travel, focus, sight, figures }: Scene): Still {
  const [width, height] = size;
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: WIDTH, height: (WIDTH * height) / width });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (pen) {
    pen.scale(WIDTH / width, WIDTH / width);
    drawBackdrop(pen, { sky, width, height, travel, seconds: 1 });
    for (const figure of figures.sort((a, b) => LAYERS.indexOf(a.role) - LAYERS.indexOf(b.role))) {
      const mood = { seconds: 1, wear: 0, resting: false, hostile: figure.role === "hazard" };
      const pose = { ...figure, ...mood, colour: colourOf(figure.colour) };
      if (figure.warning > 0) drawWarning(pen, pose, size);
      else drawBody(pen, pose, figure.look, height);
    }
    drawDarkness(pen, ...sight, size);
  }
  return { url: canvas.toDataURL("image/jpeg", 0.85), focus: focus / height };
}

function paintBattle(film: Film): Still {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: WIDTH });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (pen) drawMoment(pen, film, 0);
  return { url: canvas.toDataURL("image/jpeg", 0.85), focus: 0.5 };
}

async function paintMoment(source: string, replay: Replay | null): Promise<Still> {
  sceneEngine ??= startEngine();
  const moment = await (await sceneEngine.engine).scene(source, replay);
  return "frames" in moment ? paintBattle(moment) : paint(moment);
}

function stillOf(source: string, replay: Replay | null): Promise<Still> {
  const still = stills.get(source) ?? paintMoment(source, replay);
  stills.set(source, still);
  return still;
}

interface ThumbProps {
  /** A key that differs between subjects. A version's begins with its lineage's id in the address. */
  name: string;
  /** A version, or a game's rules. */
  subject(): Promise<Version | string> | Version | string;
}

function Picture({ name, subject }: ThumbProps) {
  const { value } = useLoaded(async () => {
    const game = await subject();
    if (typeof game === "string") return stillOf(game, null);
    const replay = game.evidence.findLast((it) => it.replay)?.replay ?? null;
    if (!isFreeForm(game)) return stillOf(game.source, replay);
    // The store has no picture of an example, though it may have a version with the same id.
    const stored = isExample(name) ? null : await backend.peek()?.picture?.(game.id);
    const url = stored ?? examplePicture(game);
    return url ? { url, focus: 0.5 } : null;
  }, [name]);
  if (value === null) return <Icon of={Code} />;
  const height = Math.min(1, Math.max(0, 0.5 + 1.8 * ((value?.focus ?? 0) - 0.5)));
  return value && <img src={value.url} alt="" style={{ objectPosition: `30% ${100 * height}%` }} />;
}

export function Thumb(props: ThumbProps) {
  const box = useRef<HTMLSpanElement>(null);
  return (
    <span class="thumb" ref={box}>
      {useSeen(box) && <Picture {...props} />}
    </span>
  );
}
