// Hooks for values that load asynchronously, and for loading only what is in view.

import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Refusal } from "../../generated/types/studio/Refusal.ts";
import { edition } from "../backends/updates.ts";
import { refusalOf } from "../refusal.ts";

interface Loaded<T> {
  value?: T;
  refusal?: Refusal;
  /** False while `value` is still the answer to earlier `inputs`. */
  isFresh: boolean;
}

/** Keeps the last answer until the next comes, so that nothing flickers. */
export function useLoaded<T>(load: () => Promise<T>, inputs: unknown[], waitMs = 0): Loaded<T> {
  const [answer, setAnswer] = useState<{ value?: T; refusal?: Refusal; to?: unknown[] }>({});
  // What failed for want of a server is tried again when the store is next heard from.
  const triedAt = useRef(edition.peek());
  if (answer.refusal?.cause === "failed") triedAt.current = edition.value;
  useLayoutEffect(() => {
    let isWanted = true;
    const begin = () =>
      load().then(
        (value) => isWanted && setAnswer({ value, to: inputs }),
        (error) =>
          isWanted && setAnswer(({ value }) => ({ value, refusal: refusalOf(error), to: inputs })),
      );
    const timer = waitMs ? setTimeout(begin, waitMs) : void begin();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [...inputs, triedAt.current]);
  return { ...answer, isFresh: answer.to?.every((it, index) => it === inputs[index]) ?? false };
}

const onSeen = new WeakMap<Element, () => void>();
const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) if (isIntersecting) onSeen.get(target)?.();
  },
  { rootMargin: "300px" },
);

/** True from when an element first comes into view. */
export function useSeen(element: RefObject<Element | null>): boolean {
  const [isSeen, setSeen] = useState(false);
  useEffect(() => {
    const target = element.current;
    if (!target) return;
    onSeen.set(target, () => setSeen(true));
    observer.observe(target);
    return () => observer.unobserve(target);
  }, [element]);
  return isSeen;
}
