// Shows each new version or set of finalists as it arrives, unless the designer has turned to
// something else since the run began.

import { useEffect, useRef } from "preact/hooks";
import type { LineageOverview } from "../../generated/types/studio/LineageOverview.ts";
import { announce } from "../parts/notices.tsx";
import { address, redirect, route } from "../route.ts";
import { say } from "../words.ts";
import { nameOf } from "./context.ts";

let isReading = false;

for (const type of ["pointerdown", "keydown", "wheel"]) {
  const notice = ({ target }: Event) => {
    isReading ||= !(target instanceof Element && target.closest(".helm, .chat"));
  };
  addEventListener(type, notice, { capture: true, passive: true });
}

/** Whoever has just asked for a version wants to see it. */
export function followRun(): void {
  isReading = false;
}

export function useFollowing(id: string, overview: LineageOverview | undefined, shown: number) {
  const known = useRef<number>(undefined);
  const [latest, isChoosing] = [overview?.nodes.at(-1), overview?.heading.state === "choosing"];
  const newest = overview && overview.nodes.length + Number(isChoosing);
  useEffect(followRun, []);
  useEffect(() => {
    const before = known.current;
    known.current = overview?.nodes.length;
    if (!latest || !newest || before === undefined) return;
    if (isChoosing) announce(say(overview.heading.by_model ? "plansReady" : "finalistsReady"));
    else if (before !== known.current)
      announce(say("arrived", { number: latest.number, name: nameOf(latest) }));
    else return;
    const { tab } = route.peek();
    const stays =
      isReading || tab === "edit" || document.activeElement instanceof HTMLIFrameElement;
    redirect(address(id, stays && shown ? shown : newest, tab));
  }, [overview?.nodes.length, isChoosing]);
}
