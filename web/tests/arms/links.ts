// Links to the game, made without the game's own code.

import { deflateSync } from "node:zlib";

/** Text as a link carries it. */
export function pack(text) {
  return deflateSync(text).toString("base64url");
}

/** The fragment of a link to a mod with these lines. */
export function modLink(body) {
  return `#mod=${pack(`rules 1 for arena\n${body}\nend\n`)}`;
}
