// The screenshots of the free-form examples. A lineage's file holds no picture, and the studio
// cannot draw such a game itself.

import type { Version } from "../../generated/types/evolve/Version.ts";

const FILES = import.meta.glob<string>("../../../content/examples/*.jpg", {
  query: "?url&no-inline",
  import: "default",
  eager: true,
});

/** It goes by title and number, as in `halcyon-weir-v1.jpg`, so a copy of an example has it too. */
export function examplePicture({ authorship, number }: Version): string | undefined {
  const title = authorship?.title.toLowerCase().replace(/\W+/g, "-");
  return FILES[`../../../content/examples/${title}-v${number}.jpg`];
}
