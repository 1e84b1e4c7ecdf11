// Keeps a phone's screen on during a battle.

import { effect, type ReadonlySignal } from "@preact/signals";
import type { Screen } from "./game.ts";

/** A hidden tab loses its lock, but it also pauses the battle, so resuming asks again. */
export function stayAwakeInBattle(screen: ReadonlySignal<Screen>): void {
  effect(() => {
    if (screen.value !== "battle" || !("wakeLock" in navigator)) return;
    // Refused on a low battery, which is the device's choice to make.
    const lock = navigator.wakeLock.request("screen").catch(() => undefined);
    return () => void lock.then((held) => held?.release());
  });
}
