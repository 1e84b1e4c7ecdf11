// The touch controls. Each belongs to the one finger that took it, until that finger is gone.

import { useSignal } from "@preact/signals";
import type { TargetedPointerEvent, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Action } from "../input/controls.ts";
import { words } from "../words.ts";
import { type RunProps, usePercent } from "./gauges.tsx";
import { useGame } from "./parts.tsx";

/** Pixels of travel to full tilt, and the share of them that is ignored. */
const TRAVEL = 42;
const DEAD_ZONE = 0.12;

type Touch = TargetedPointerEvent<HTMLElement>;

export function TouchControls({ run }: RunProps): VNode {
  const isCharged = usePercent(run, "nova") >= 100;
  return (
    <>
      <Stick />
      {isCharged && <p class="nova-ready">{words.value.hud.novaReady}</p>}
      <ActionButton run={run} action="nova" />
      <ActionButton run={run} action="dash" />
    </>
  );
}

/**
 * Handlers that follow one finger. `lift` also runs on a cancel, and when the control goes away.
 */
function useFinger(
  land: (touch: Touch) => void,
  lift: () => void,
  slide?: (touch: Touch) => void,
): Record<string, (touch: Touch) => void> {
  const finger = useRef<number | null>(null);
  const latestLift = useRef(lift);
  latestLift.current = lift;
  useLayoutEffect(() => () => latestLift.current(), []);
  const end = (touch: Touch): void => {
    if (touch.pointerId !== finger.current) return;
    finger.current = null;
    lift();
  };
  return {
    onPointerDown: (touch) => {
      // A primary finger is the only one down, so an earlier one was lifted without an event.
      if (finger.current !== null && !touch.isPrimary) return;
      finger.current = touch.pointerId;
      land(touch);
    },
    onPointerMove: (touch) => touch.pointerId === finger.current && slide?.(touch),
    onPointerUp: end,
    onPointerCancel: end,
    onPointerLeave: end,
  };
}

function Stick(): VNode {
  const { controls } = useGame();
  // The stick centres itself where the thumb lands, since nobody looks at it.
  const origin = useSignal<{ x: number; y: number } | null>(null);
  const knob = useSignal({ x: 0, y: 0 });
  const handlers = useFinger(
    ({ clientX, clientY }) => {
      origin.value = { x: clientX, y: clientY };
    },
    () => {
      origin.value = null;
      knob.value = { x: 0, y: 0 };
      controls.steer("touch", 0, 0);
    },
    ({ clientX, clientY }) => {
      if (!origin.value) return;
      const [x, y] = [(clientX - origin.value.x) / TRAVEL, (clientY - origin.value.y) / TRAVEL];
      const tilt = Math.hypot(x, y);
      const scale = tilt < DEAD_ZONE ? 0 : 1 / Math.max(1, tilt);
      knob.value = { x: x * scale * TRAVEL, y: y * scale * TRAVEL };
      controls.steer("touch", x * scale, y * scale);
    },
  );
  const held = origin.value && { left: `${origin.value.x}px`, top: `${origin.value.y}px` };
  return (
    <div class="stick-zone" {...handlers}>
      <div
        class={held ? "stick held" : "stick"}
        role="application"
        aria-label={words.value.controls.joystick}
        style={held ?? {}}
      >
        <i style={{ translate: `${knob.value.x}px ${knob.value.y}px` }} />
      </div>
    </div>
  );
}

function ActionButton({ run, action }: RunProps & { action: Action }): VNode {
  const { controls } = useGame();
  const percent = usePercent(run, action);
  const handlers = useFinger(
    () => controls.hold("touch", action, true),
    () => controls.hold("touch", action, false),
  );
  return (
    <button
      type="button"
      class={`thumb ${action} ${percent < 100 ? "" : "full"}`}
      style={{ "--share": percent / 100 }}
      {...handlers}
    >
      {words.value.controls[action]}
    </button>
  );
}
