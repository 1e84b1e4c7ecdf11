// A drawer of parts: which slot to change, and a picture of the toy with each part that fits it.

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { Shot } from "../scene/portraits.ts";
import { Thumbnail } from "../screens/thumbnail.tsx";
import { type Catalogue, codeOf, plainRecipe, type Recipe } from "../toys/recipes.ts";
import { words } from "../words.ts";
import { Chips } from "./chips.tsx";
import type { Workpiece } from "./workpiece.ts";

const FEATURES = ["head", "eyes", "mood", "snout", "mouth", "material"];
const FACE: Shot = { yaw: -0.2, span: [0.5, 1] };
const HEAD: Shot = { span: [0.45, 1] };
const BEHIND: Shot = { yaw: -2.2 };

/** How a figure is shown for each slot whose parts would be too small, or hidden, in a portrait. */
const SHOTS: Partial<Record<string, Shot>> = {
  head: HEAD,
  eyes: FACE,
  mood: FACE,
  snout: { ...FACE, yaw: -0.55 },
  mouth: FACE,
  face: FACE,
  ears: HEAD,
  horns: HEAD,
  hair: HEAD,
  hat: HEAD,
  tail: BEHIND,
  back: BEHIND,
  held: { yaw: 0.35 },
};

export function PartsDrawer(props: { piece: Workpiece; slots: Catalogue["slots"] }): VNode {
  const { piece, slots } = props;
  const chosen = useSignal(slots[0]?.id ?? "");
  const slot = slots.find(({ id }) => id === chosen.value);
  const { recipe } = piece.state;
  const shot = piece.kind === "hero" ? SHOTS[chosen.value] : undefined;
  const model = shot?.span ? headOf(recipe) : recipe;
  return (
    <>
      <Chips label={words.value.bench.slot} choices={slots} chosen={chosen} />
      <fieldset key={chosen.value} class="tiles parts" aria-label={slot?.name}>
        {slot?.parts.map(({ id, name }) => (
          <label key={id} class="tile">
            <input
              type="radio"
              name="part"
              checked={recipe.parts[slot.id] === id}
              onChange={() => piece.edit("parts", slot.id, id)}
            />
            <Thumbnail
              slot={`${piece.kind}:`}
              code={codeOf({ ...model, parts: { ...model.parts, [slot.id]: id } })}
              shot={shot}
            />
            <span class="name">{name}</span>
          </label>
        ))}
      </fieldset>
    </>
  );
}

/** The toy's face on a plain body, where a close shot is sure to find it with nothing in the way. */
function headOf({ kind, parts, colours }: Recipe): Recipe {
  const plain = plainRecipe(kind);
  const features = Object.entries(parts).filter(([slot]) => FEATURES.includes(slot));
  return { ...plain, parts: { ...plain.parts, ...Object.fromEntries(features) }, colours };
}
