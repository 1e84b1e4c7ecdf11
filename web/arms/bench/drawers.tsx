// The bench's drawers: parts in their groups, proportions, paint, and what the toy plays like.

import { useSignal } from "@preact/signals";
import { Eye, Palette, PersonStanding, Scaling, Shirt, Swords } from "lucide";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Icon } from "../../ui/icon.tsx";
import { CHOOSABLE_SLOTS } from "../models/battle-slots.ts";
import { idOf } from "../models/slots.ts";
import { About, Stats, Tile } from "../screens/toy-details.tsx";
import { type Catalogue, catalogueOf } from "../toys/recipes.ts";
import { words } from "../words.ts";
import { PaintDrawer } from "./paint-drawer.tsx";
import { PartsDrawer } from "./parts-drawer.tsx";
import { kindOf, type Workpiece } from "./workpiece.ts";

const ICONS = {
  body: PersonStanding,
  face: Eye,
  gear: Shirt,
  shape: Scaling,
  paint: Palette,
  powers: Swords,
};

const LOW_SHEET_PIXELS = 380;

type Drawer = keyof typeof ICONS;

export interface DrawerProps {
  piece: Workpiece;
  catalogue: Catalogue;
}

export function Drawers({ piece }: { piece: Workpiece }): VNode {
  const text = words.value.bench;
  const catalogue = useMemo(() => catalogueOf(piece.state.recipe.kind), []);
  const groups = new Set(catalogue.slots.map(({ group }) => group));
  const drawers: Drawer[] = [...groups, "shape", "paint", "powers"];
  const open = useSignal(drawers[0]);
  const props = { piece, catalogue };
  const slots = catalogue.slots.filter(({ group }) => group === open.value);
  return (
    <>
      <fieldset class="drawers" aria-label={text.drawer}>
        {drawers.map((drawer) => (
          <label key={drawer}>
            <input
              type="radio"
              name="drawer"
              checked={drawer === open.value}
              onChange={({ currentTarget }) => {
                open.value = drawer;
                requestAnimationFrame(() => bringIntoView(currentTarget));
              }}
            />
            <Icon of={ICONS[drawer]} />
            {text.drawers[drawer]}
          </label>
        ))}
      </fieldset>
      {slots.length > 0 && <PartsDrawer key={open.value} piece={piece} slots={slots} />}
      {open.value === "shape" && <ShapeDrawer {...props} />}
      {open.value === "paint" && <PaintDrawer {...props} />}
      {open.value === "powers" && <PowersDrawer {...props} />}
    </>
  );
}

/** Scrolls back to the top of the drawer that a tab has opened or, on a low sheet, on to it. */
function bringIntoView(tab: Element): void {
  const sheet = tab.closest(".sheet");
  const above = tab.closest(".drawers")?.previousElementSibling;
  if (!sheet || !above) return;
  const distance = above.getBoundingClientRect().bottom - sheet.getBoundingClientRect().top;
  if (distance < 0 || sheet.clientHeight < LOW_SHEET_PIXELS) sheet.scrollBy(0, distance);
}

function ShapeDrawer({ piece, catalogue }: DrawerProps): VNode {
  return (
    <div class="proportions">
      {catalogue.sizes.map(({ id, name }) => (
        <label key={id}>
          <span>{name}</span>
          <input
            type="range"
            min={0}
            max={catalogue.max_size}
            value={piece.state.recipe.sizes[id]}
            onInput={({ currentTarget }) =>
              piece.edit("sizes", id, currentTarget.valueAsNumber, true)
            }
            {...piece.gestureEnds}
          />
        </label>
      ))}
    </div>
  );
}

function PowersDrawer({ piece }: DrawerProps): VNode {
  const { slot } = piece.state;
  const text = words.value.bench;
  return (
    <fieldset class={`choice ${piece.kind}`}>
      <legend class="note">{text.powersLead}</legend>
      <div class="tiles">
        {CHOOSABLE_SLOTS.filter((each) => kindOf(each) === piece.kind).map((each) => (
          <Tile
            key={each}
            group="powers"
            slot={each}
            isChosen={each === slot}
            onChoose={(slot) => piece.change({ slot })}
          />
        ))}
      </div>
      <About id={idOf(slot)} />
      <Stats id={idOf(slot)} />
    </fieldset>
  );
}
