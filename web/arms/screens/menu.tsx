// The frame of every menu: a panel, and beside it a clear area that shows the turntable.

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { device } from "../input/controls.ts";
import { words } from "../words.ts";
import { ModelImport } from "./model-import.tsx";
import { useGame } from "./parts.tsx";

const RADIANS_A_PIXEL = 0.012;

interface Props {
  children: ComponentChildren;
  /** Shown below the offer to import a model. */
  details?: ComponentChildren;
  actions: ComponentChildren;
  /** Controls that lie over the turntable. */
  overlay?: ComponentChildren;
  /** Whether it offers to import a model. */
  offersImport: boolean;
  /** What the primary button and the Enter key do. */
  onNext: () => void;
}

export function Menu({ children, details, actions, overlay, offersImport, onNext }: Props): VNode {
  const { sounds, screen } = useGame();
  // A result and its replay live only in this tab.
  const target = screen.value === "result" ? "_blank" : undefined;
  const submit = (event: Event): void => {
    event.preventDefault();
    sounds.click();
    onNext();
  };
  return (
    <main class={offersImport ? "menu with-maker" : "menu"}>
      <TurntableArea />
      {overlay && <div class="overlay">{overlay}</div>}
      <form class="card panel" onSubmit={submit} onChange={() => sounds.click()}>
        <div class="sheet">
          {children}
          {offersImport && <ModelImport />}
          {details}
          <p class="credit">
            <a href="https://x.com/lumina__team" target="_blank" rel="noopener noreferrer">
              {words.value.credit}
            </a>
            <a href="gallery/" target={target}>
              {words.value.gallery.link}
            </a>
            <a href="../" target={target}>
              {words.value.home}
            </a>
          </p>
        </div>
        <div class="actions">{actions}</div>
      </form>
    </main>
  );
}

function TurntableArea(): VNode {
  const { view } = useGame();
  const element = useRef<HTMLDivElement>(null);
  const dragged = useRef<number | null>(null);
  useLayoutEffect(() => {
    view.turntableArea = element.current;
    view.turntable.angle = 0;
  }, [view]);

  const grab = (event: PointerEvent): void => {
    element.current?.setPointerCapture(event.pointerId);
    dragged.current = event.clientX;
  };
  const drag = (event: PointerEvent): void => {
    if (dragged.current === null) return;
    view.turntable.angle += (event.clientX - dragged.current) * RADIANS_A_PIXEL;
    dragged.current = event.clientX;
  };
  const release = (): void => {
    dragged.current = null;
  };
  const nudge = ({ key }: KeyboardEvent): void => {
    view.turntable.angle += 0.3 * (Number(key === "ArrowRight") - Number(key === "ArrowLeft"));
  };
  return (
    <div
      ref={element}
      class="opening"
      role="application"
      aria-label={words.value.flow.turntable}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys turn it
      tabIndex={0}
      onPointerDown={grab}
      onPointerMove={drag}
      onLostPointerCapture={release}
      onKeyDown={nudge}
    >
      {device.value !== "pad" && <span>{words.value.flow.drag}</span>}
    </div>
  );
}
