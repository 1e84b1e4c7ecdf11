// A row of radio buttons that chooses what a drawer changes.

import type { Signal } from "@preact/signals";
import type { VNode } from "preact";

export function Chips(props: {
  label: string;
  choices: { id: string; name: string; colour?: string }[];
  chosen: Signal<string>;
}): VNode {
  const { label, choices, chosen } = props;
  return (
    <fieldset class="chips" aria-label={label}>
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
