// The frame of every menu: a panel, and beside it an opening onto the turntable.

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { device } from "../input/controls.ts";
import { words } from "../words.ts";
import { Maker } from "./maker.tsx";
import { useGame } from "./parts.tsx";

const RADIANS_A_PIXEL = 0.012;

interface Props {
  children: ComponentChildren;
  /** What can wait until after the offer to import a model. */
  details?: ComponentChildren;
  actions: ComponentChildren;
  /** Whether it offers to import a model. */
  maker: boolean;
  /** What the primary button and the Enter key do. */
  onNext: () => void;
}

export function Menu({ children, details, actions, maker, onNext }: Props): VNode {
  const { effects } = useGame();
  const submit = (event: Event): void => {
    event.preventDefault();
    effects.click();
    onNext();
  };
  return (
    <main class={maker ? "menu with-maker" : "menu"}>
      <Opening />
      <form class="card panel" onSubmit={submit} onChange={() => effects.click()}>
        <div class="sheet">
          {children}
          {maker && <Maker />}
          {details}
          <p class="credit">
            <a href="https://x.com/lumina__team" target="_blank" rel="noopener noreferrer">
              {words.value.credit}
            </a>
            <a href="gallery/">{words.value.gallery}</a>
            <a href="../">{words.value.home}</a>
          </p>
        </div>
        <div class="actions">{actions}</div>
      </form>
    </main>
  );
}

function Opening(): VNode {
  const { theatre } = useGame();
  const element = useRef<HTMLDivElement>(null);
  const dragged = useRef<number | null>(null);
  useLayoutEffect(() => {
    theatre.opening = element.current;
    theatre.turntable.angle = 0;
  }, [theatre]);

  const grab = (event: PointerEvent): void => {
    element.current?.setPointerCapture(event.pointerId);
    dragged.current = event.clientX;
  };
  const drag = (event: PointerEvent): void => {
    if (dragged.current === null) return;
    theatre.turntable.angle += (event.clientX - dragged.current) * RADIANS_A_PIXEL;
    dragged.current = event.clientX;
  };
  const release = (): void => {
    dragged.current = null;
  };
  const nudge = ({ key }: KeyboardEvent): void => {
    theatre.turntable.angle += 0.3 * (Number(key === "ArrowRight") - Number(key === "ArrowLeft"));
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
