// Which state of a world came from which.

import { expect, test } from "vitest";
import { compare, type State } from "../../world/store/ancestry.ts";

/** `state("w a b c")` is the world `w` at digest `c`, after `a` and `b`. */
function state(text: string): State {
  const [id, ...history] = text.split(" ");
  return { id, digest: history.pop(), history };
}

test("states are related by their histories alone", () => {
  for (const [incoming, held, expected] of [
    [["w a"], ["w a"], ["same w"]],
    [["w a b c"], ["w a"], ["later w"]],
    [["w a"], ["w a b c"], ["earlier w"]],
    [["w a b"], ["w a c"], ["new"]],
    [["w b"], ["w a"], ["new"]],
    // Another world that began as the same bytes, such as a duplicate.
    [["x a b"], ["w a"], ["new"]],
    // One side learnt of `b` without its history.
    [["w b c"], ["w a b"], ["later w"]],
    // An edit that was undone is no play, but a return to `a` after `b` was shared is.
    [["w a b"], ["w a a"], ["later w"]],
    [["w a b a"], ["w a b"], ["later w"]],
    [["w a b c"], ["w a b a"], ["new"]],
    [["w a b"], ["w b a"], ["new"]],
    // The versions of one world are matched by history, whichever id each has.
    [["w a c d"], ["w a b", "w~1 a c"], ["later w~1"]],
    [["w a b c"], ["w a", "w~1 a b"], ["later w~1"]],
    [["w a b", "w~1 a c"], ["w a"], ["later w", "new"]],
    [["w~1 a b", "w a"], ["w a"], ["new", "same w"]],
  ]) {
    const found = compare(incoming.map(state), held.map(state)).map((standing) =>
      standing.is === "new" ? "new" : `${standing.is} ${standing.held.id}`,
    );
    expect(found, `${incoming} against ${held}`).toEqual(expected);
  }
});
