// The drawer of paints: what to paint, and in which colour.

import { useSignal } from "@preact/signals";
import { Pipette } from "lucide";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Icon } from "../../ui/icon.tsx";
import { useGame } from "../screens/parts.tsx";
import { words } from "../words.ts";
import { Chips } from "./chips.tsx";
import type { DrawerProps } from "./drawers.tsx";
import { listenForTaps, paintOf } from "./paint-picking.ts";

export function PaintDrawer({ piece, catalogue }: DrawerProps): VNode {
  const text = words.value.bench;
  const { colours } = piece.state.recipe;
  const paint = useSignal(catalogue.paints[0]?.id ?? "");
  const { view } = useGame();
  useEffect(
    () =>
      listenForTaps(view, (colour) => {
        paint.value = paintOf(colour, piece.state.recipe.colours) ?? paint.value;
      }),
    [piece],
  );
  const choices = catalogue.paints.map((each) => ({ ...each, colour: colours[each.id] }));
  return (
    <>
      <Chips label={text.paint} choices={choices} chosen={paint} />
      <fieldset class="swatches" aria-label={text.colour}>
        {catalogue.swatches.map((colour) => (
          <label key={colour} style={{ "--colour": colour }}>
            <input
              type="radio"
              name="swatch"
              aria-label={colour}
              checked={colours[paint.value] === colour}
              onChange={() => piece.edit("colours", paint.value, colour)}
            />
          </label>
        ))}
        <label class="mixer" title={text.mix}>
          <input
            type="color"
            aria-label={text.mix}
            value={colours[paint.value]}
            onInput={({ currentTarget }) =>
              piece.edit("colours", paint.value, currentTarget.value, true)
            }
            {...piece.gestureEnds}
          />
          <Icon of={Pipette} />
        </label>
      </fieldset>
      <p class="note">{text.paintHint}</p>
    </>
  );
}
