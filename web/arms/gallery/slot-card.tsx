// One slot's card: its model from each set, side by side, turned together by drag or arrow keys.

import { useEffect, useRef, useState } from "preact/hooks";
import { fill } from "../../ui/words.ts";
import { type Model, triangles } from "../models/model.ts";
import type { ModelSet } from "../models/sets.ts";
import { idOf, type SlotId } from "../models/slots.ts";
import { useIsInView } from "../screens/in-view.ts";
import { count, describe, words } from "../words.ts";
import type { ToyRenderer, View } from "./toy-renderer.ts";

/** A prop loads at a length of 1, and is far larger on the bench. */
const PROP_SCALE = 4.5;
const DEGREES_A_PIXEL = 0.8;
const KEY_TURNS: Partial<Record<string, number>> = { ArrowLeft: -20, ArrowRight: 20 };

interface SlotProps {
  renderer: ToyRenderer;
  slot: SlotId;
  view: View;
}

const text = words.value.gallery;

function nameOf(slot: SlotId): string {
  const props: Record<string, string> = text.props;
  return props[slot] ?? describe(idOf(slot)).name;
}

export function SlotCard({ renderer, slot, view, names }: SlotProps & { names: string[] }) {
  const card = useRef<HTMLElement>(null);
  const near = useIsInView(card, "120px");
  const [turn, setTurn] = useState(0);
  useEffect(() => setTurn(0), [view]);

  const turned = {
    ...view,
    yaw: view.yaw + turn,
    scale: slot.startsWith("prop:") ? PROP_SCALE : 1,
  };
  return (
    <article class="card exhibit" ref={card} aria-label={nameOf(slot)}>
      <h3>{nameOf(slot)}</h3>
      {renderer.sets.map((set, index) => (
        <Picture
          key={index}
          {...{ renderer, slot, set, near }}
          name={names[index] ?? ""}
          view={turned}
          onTurn={(degrees) => setTurn((turn) => turn + degrees)}
        />
      ))}
    </article>
  );
}

interface PictureProps extends SlotProps {
  set: ModelSet;
  name: string;
  /** Nothing is fetched or drawn for a card that is far from the window. */
  near: boolean;
  onTurn(degrees: number): void;
}

function Picture({ renderer, slot, set, name, near, view, onTurn }: PictureProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const held = useRef(0);
  const [model, setModel] = useState<Model>();
  const [failed, setFailed] = useState<string>();
  const [drawn, setDrawn] = useState<string>();
  const wanted = JSON.stringify(view);

  useEffect(() => {
    if (near) set.load(slot).then(setModel, (error: Error) => setFailed(error.message));
  }, [near]);
  useEffect(() => {
    if (!near || !model || !canvas.current) return;
    renderer.render(model, view, canvas.current).then(() => setDrawn(wanted));
  }, [near, model, wanted]);

  return (
    <figure aria-busy={drawn !== wanted && !failed}>
      <canvas
        ref={canvas}
        role="img"
        aria-label={fill(text.picture, { toy: nameOf(slot), set: name })}
        tabIndex={0}
        onKeyDown={({ key }) => onTurn(KEY_TURNS[key] ?? 0)}
        onPointerDown={({ currentTarget, pointerId, clientX }) => {
          currentTarget.setPointerCapture(pointerId);
          held.current = clientX;
        }}
        onPointerMove={({ currentTarget, pointerId, clientX }) => {
          if (!currentTarget.hasPointerCapture(pointerId)) return;
          onTurn((clientX - held.current) * DEGREES_A_PIXEL);
          held.current = clientX;
        }}
      />
      <figcaption>
        <b>{name}</b>
        {model && <span>{fill(text.triangles, { count: count(triangles(model)) })}</span>}
        {failed && !model && <span role="alert">{fill(text.failed, { file: failed })}</span>}
      </figcaption>
    </figure>
  );
}
