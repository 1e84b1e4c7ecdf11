// Modal dialogs, one on top of another.

import { effect, signal } from "@preact/signals";
import { X } from "lucide";
import { type ComponentChildren, Fragment, type VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../ui/icon.tsx";
import { browserNavigations } from "../route.ts";
import { worldId } from "../session.ts";
import { say } from "../words.ts";

const stack = signal<{ key: number; content: VNode; close(): void }[]>([]);
let opened = 0;

/** Shows a dialog until it calls `close`, and gives what it closed with. */
export function showDialog<Answer = never>(
  make: (close: (answer?: Answer) => void) => VNode,
): Promise<Answer | undefined> {
  return new Promise((resolve) => {
    const key = opened++;
    const close = (answer?: Answer) => {
      stack.value = stack.peek().filter((dialog) => dialog.key !== key);
      resolve(answer);
    };
    stack.value = [...stack.peek(), { key, content: make(close), close }];
  });
}

export function isDialogOpen(): boolean {
  return stack.peek().length > 0;
}

// A form that was opened on one world must never be applied to another.
effect(() => {
  worldId.value;
  for (const { close } of stack.peek()) close();
});

export function Dialogs() {
  return stack.value.map(({ key, content }) => <Fragment key={key}>{content}</Fragment>);
}

interface DialogProps {
  title: string;
  kind?: "wide" | "palette";
  onDismiss(): unknown;
  children: ComponentChildren;
}

export function Dialog({ title, kind, onDismiss, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>("input, textarea, select")?.focus();
    // Closing it, and not just removing it, gives the focus back.
    return () => element?.close();
  }, []);
  const [openedAt] = useState(browserNavigations.peek());
  useLayoutEffect(() => {
    if (browserNavigations.value !== openedAt) onDismiss();
  }, [browserNavigations.value]);
  return (
    <dialog
      ref={dialog}
      class={kind}
      aria-labelledby={id}
      onCancel={(event) => {
        if (event.target !== event.currentTarget) return;
        event.preventDefault();
        onDismiss();
      }}
      // A browser closes a dialog on a second Escape even if `cancel` is prevented, so reopen it.
      onClose={({ currentTarget }) => currentTarget.isConnected && currentTarget.showModal()}
      onMouseDown={({ target, currentTarget }) => target === currentTarget && onDismiss()}
    >
      <div class="inside">
        <header>
          <h2 id={id}>{title}</h2>
          <Button icon={X} label={say("close")} bare kind="quiet" onClick={onDismiss} />
        </header>
        {children}
      </div>
    </dialog>
  );
}

/** The end of a form in a dialog. */
export function SaveOrCancel({ hint, onCancel }: { hint?: string; onCancel(): void }) {
  return (
    <footer>
      {hint && <p class="hint">{hint}</p>}
      <Button label={say("cancel")} kind="quiet" onClick={onCancel} />
      <button type="submit" class="button primary">
        {say("save")}
      </button>
    </footer>
  );
}

interface Option<Value> {
  value: Value;
  label: string;
  danger?: boolean;
}

/** Asks the user to pick one of `options`. Returns undefined if they cancel. */
export function choose<const Value>(
  title: string,
  body: ComponentChildren,
  options: Option<Value>[],
) {
  return showDialog<Value>((close) => (
    <Dialog title={title} onDismiss={() => close()}>
      <div class="prose">{body}</div>
      <footer>
        <Button label={say("cancel")} kind="quiet" onClick={() => close()} />
        {options.map(({ value, label, danger }) => (
          <Button
            key={label}
            label={label}
            kind={danger ? "danger" : "primary"}
            onClick={() => close(value)}
          />
        ))}
      </footer>
    </Dialog>
  ));
}

export async function confirmed(
  title: string,
  body: ComponentChildren,
  label: string,
): Promise<boolean> {
  return (await choose(title, body, [{ value: true, label, danger: true }])) === true;
}

export function askName(title: string, name: string): Promise<string | undefined> {
  return showDialog<string>((close) => (
    <Dialog title={title} onDismiss={() => close()}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          close(String(new FormData(event.currentTarget).get("name")).trim());
        }}
      >
        <label class="field">
          {say("worldName")}
          <input name="name" defaultValue={name} required pattern=".*\S.*" />
        </label>
        <SaveOrCancel onCancel={() => close()} />
      </form>
    </Dialog>
  ));
}
