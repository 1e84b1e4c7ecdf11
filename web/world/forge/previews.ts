// Asks the engine for the form's previews one at a time, so that forging never waits behind many.

import { useEffect, useState } from "preact/hooks";
import { Refusal } from "../engine/client.ts";
import { complain } from "../notices.ts";

/** A preview is asked for once the form has been left alone for this long. */
const SETTLED_MS = 250;

let queue: Promise<unknown> = Promise.resolve();

/**
 * The latest answer of `read`, which is called again whenever `key` changes, and not at all while
 * that is undefined. A refusal is an answer too. Previews with a lower `turn` are made first.
 */
export function usePreview<Answer>(
  read: () => Promise<Answer>,
  key: string | undefined,
  turn: number,
) {
  const [latest, setLatest] = useState<{ key?: string; answer?: Answer; refusal?: string }>({});
  useEffect(() => {
    if (key === undefined) return;
    let isWanted = true;
    const step = async () => {
      try {
        const answer = isWanted && (await read());
        if (isWanted && answer) setLatest({ key, answer });
      } catch (error) {
        if (!(error instanceof Refusal)) complain(error);
        else if (isWanted) setLatest(({ answer }) => ({ key, answer, refusal: error.message }));
      }
    };
    const timer = setTimeout(() => {
      queue = queue.then(step);
    }, SETTLED_MS + turn);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [key]);
  return { ...latest, isStale: !key || latest.key !== key };
}
