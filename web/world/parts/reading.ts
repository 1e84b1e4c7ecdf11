// Reading from the engine or the library inside a component.

import { useLayoutEffect, useState } from "preact/hooks";
import { complain } from "../notices.ts";
import { overview } from "../session.ts";

/** Gives the previous answer until the next has come, so that nothing flickers. */
export function useAnswer<Answer>(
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

/** Reads again whenever the open world changes, a moment after the open record has asked. */
export function useWorld<Answer>(
  read: () => Promise<Answer>,
  inputs: unknown[] = [],
): Answer | undefined {
  return useAnswer(() => Promise.resolve().then(read), [overview.value, ...inputs]);
}
