// A row of radio buttons that chooses what a drawer changes.

import type { Signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";

export function Chips(props: {
  label: string;
  choices: { id: string; name: string; colour?: string }[];
  chosen: Signal<string>;
}): VNode {
  const { label, choices, chosen } = props;
  const row = useRef<HTMLFieldSetElement>(null);
  // On a phone the row scrolls sideways, and a tap on the toy may choose a chip that is out of view.
  useEffect(() => {
    const chip = row.current?.querySelector<HTMLElement>("label:has(:checked)");
    if (!row.current || !chip) return;
    row.current.scrollLeft = chip.offsetLeft - (row.current.clientWidth - chip.offsetWidth) / 2;
  }, [chosen.value]);
  return (
    <fieldset ref={row} class="chips" aria-label={label}>
      {choices.map(({ id, name, colour }) => (
        <label key={id}>
          <input
            type="radio"
            name="chip"
            checked={id === chosen.value}
            onChange={() => {
              chosen.value = id;
            }}
          />
          {colour && <i style={{ background: colour }} />}
          {name}
        </label>
      ))}
    </fieldset>
  );
}
