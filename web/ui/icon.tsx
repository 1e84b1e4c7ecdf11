// Lucide's icons, and buttons that show one.

import type { IconNode } from "lucide";
import { h } from "preact";
import { FileInput, type FileInputProps } from "./file-input.tsx";

export function Icon({ of }: { of: IconNode }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      {of.map(([tag, attributes]) => h(tag, attributes))}
    </svg>
  );
}

interface ButtonProps {
  icon?: IconNode;
  label: string;
  /** Shows only the icon. The label is still the accessible name and the tooltip. */
  bare?: boolean;
  /** Shows the icon alone on a narrow screen. */
  shy?: boolean;
  kind?: "primary" | "danger" | "quiet";
  pressed?: boolean;
  disabled?: boolean;
  /** The button is meant to be pressed many times, so a double tap counts as two presses. */
  repeats?: boolean;
  onClick(): unknown;
}

export function Button(props: ButtonProps) {
  const { icon, label, bare, shy, kind, pressed, disabled, repeats, onClick } = props;
  return (
    <button
      type="button"
      class={`button ${kind ?? ""} ${bare ? "bare" : shy ? "shy" : ""}`}
      aria-label={bare ? label : undefined}
      title={bare ? label : undefined}
      aria-pressed={pressed}
      disabled={disabled}
      data-repeats={repeats ? "" : undefined}
      onClick={() => onClick()}
    >
      {icon && <Icon of={icon} />}
      {!bare && <span>{label}</span>}
    </button>
  );
}

interface FileProps extends FileInputProps {
  icon: IconNode;
  label: string;
  bare?: boolean;
}

export function FileButton({ icon, label, bare, ...input }: FileProps) {
  return (
    <label class={bare ? "button file bare" : "button file"} title={bare ? label : undefined}>
      <Icon of={icon} />
      {!bare && <span>{label}</span>}
      <FileInput class="unseen" aria-label={label} {...input} />
    </label>
  );
}
