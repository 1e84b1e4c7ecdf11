// A text box with a list of suggestions that the arrow keys move through.

import type { IconNode } from "lucide";
import { useEffect, useId, useState } from "preact/hooks";
import { Icon } from "../../ui/icon.tsx";
import { say } from "../words.ts";

export interface Suggestion {
  key: string;
  title: string;
  detail?: string;
  icon?: IconNode;
  pick(): void;
}

interface ComboboxProps {
  label: string;
  text: string;
  placeholder?: string;
  required?: boolean;
  /** Undefined while the list is closed. */
  suggestions: Suggestion[] | undefined;
  /** The suggestions are still those of an earlier text. */
  isStale?: boolean;
  onText(text: string): void;
  onOpen?(): void;
  /** Called when Escape closes the list. */
  onClose?(): void;
  /** Called when the text box loses the focus. */
  onLeave?(): void;
  /** A validation message, which stops the form from being sent. */
  fault?: string;
}

export function Combobox({
  label,
  text,
  placeholder,
  required,
  suggestions,
  isStale,
  ...on
}: ComboboxProps) {
  const id = useId();
  const [wanted, setWanted] = useState(0);
  const [isEntered, setEntered] = useState(false);
  const active = Math.min(wanted, (suggestions?.length ?? 0) - 1);

  useEffect(() => {
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: "nearest" });
  }, [id, active]);

  // Enter waits until the suggestions match the text that was typed.
  useEffect(() => {
    if (!isEntered || isStale) return;
    setEntered(false);
    suggestions?.[active]?.pick();
  });

  function press(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && suggestions)
      setWanted((active + step + suggestions.length) % Math.max(1, suggestions.length));
    else if (step) on.onOpen?.();
    else if (event.key === "Enter" && (suggestions || isStale)) setEntered(true);
    else if (event.key === "Escape" && suggestions && on.onClose) on.onClose();
    else return;
    event.preventDefault();
  }

  return (
    <div class="combo">
      <input
        role="combobox"
        aria-label={label}
        aria-expanded={suggestions !== undefined}
        aria-controls={id}
        aria-autocomplete="list"
        aria-activedescendant={active >= 0 ? `${id}-${active}` : undefined}
        autocomplete="off"
        value={text}
        placeholder={placeholder}
        required={required}
        onInput={({ currentTarget }) => {
          setWanted(0);
          on.onText(currentTarget.value);
        }}
        onKeyDown={press}
        onClick={() => on.onOpen?.()}
        onBlur={() => on.onLeave?.()}
        ref={(input) => input?.setCustomValidity(on.fault ?? "")}
      />
      <div
        id={id}
        role="listbox"
        aria-label={label}
        tabIndex={on.onLeave ? -1 : 0}
        hidden={!suggestions?.length}
        onMouseDown={(event) => event.preventDefault()}
      >
        {suggestions?.map(({ key, title, detail, icon, pick }, index) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the text box has the keys
          <div
            key={key}
            id={`${id}-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            onClick={pick}
          >
            {icon && <Icon of={icon} />}
            <b>{title}</b>
            <small>{detail}</small>
          </div>
        ))}
      </div>
      {suggestions?.length === 0 && <p class="hint">{say("nothingFound")}</p>}
    </div>
  );
}
