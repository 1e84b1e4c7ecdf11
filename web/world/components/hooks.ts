// Hooks that read from the engine or the library.

import { useLayoutEffect, useState } from "preact/hooks";
import { complain } from "../notices.ts";
import { overview } from "../session.ts";

/**
 * Calls `read` when `inputs` change. Returns the previous answer until the next has come, so that
 * nothing flickers.
 */
export function useAsync<Answer>(
  read: () => Promise<Answer>,
  inputs: unknown[],
): Answer | undefined {
  const [answer, setAnswer] = useState<Answer>();
  useLayoutEffect(() => {
    let isWanted = true;
    read().then(
      (answer) => isWanted && setAnswer(() => answer),
      (error) => isWanted && complain(error),
    );
    return () => {
      isWanted = false;
    };
  }, inputs);
  return answer;
}

/**
 * Like `useAsync`, and reads again whenever the open world changes. It waits a microtask, so that
 * the open record's request is sent first.
 */
export function useWorld<Answer>(
  read: () => Promise<Answer>,
  inputs: unknown[] = [],
): Answer | undefined {
  return useAsync(() => Promise.resolve().then(read), [overview.value, ...inputs]);
}
