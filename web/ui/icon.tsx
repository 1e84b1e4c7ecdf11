// Lucide's icons, and buttons that show one.

import type { IconNode } from "lucide";
import { h } from "preact";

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
  /** Shows the icon alone. The label is still its name. */
  bare?: boolean;
  /** Shows the icon alone on a narrow screen. */
  shy?: boolean;
  kind?: "primary" | "danger" | "quiet";
  pressed?: boolean;
  disabled?: boolean;
  onClick(): unknown;
}

export function Button({ icon, label, bare, shy, kind, pressed, disabled, onClick }: ButtonProps) {
  return (
    <button
      type="button"
      class={`button ${kind ?? ""} ${bare ? "bare" : shy ? "shy" : ""}`}
      aria-label={bare ? label : undefined}
      title={bare ? label : undefined}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={() => onClick()}
    >
      {icon && <Icon of={icon} />}
      {!bare && <span>{label}</span>}
    </button>
  );
}

interface FileProps {
  icon: IconNode;
  label: string;
  accept: string;
  bare?: boolean;
  onFile(file: File): unknown;
}

export function FileButton({ icon, label, accept, bare, onFile }: FileProps) {
  return (
    <label class={bare ? "button file bare" : "button file"} title={bare ? label : undefined}>
      <Icon of={icon} />
      {!bare && <span>{label}</span>}
      <input
        type="file"
        class="unseen"
        accept={accept}
        aria-label={label}
        onChange={async ({ currentTarget: input }) => {
          const file = input.files?.[0];
          if (file) await onFile(file);
          // So that the same file can be chosen again.
          input.value = "";
        }}
      />
    </label>
  );
}
