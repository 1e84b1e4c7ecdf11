// The language's reference, under the editor. It is the manual's own text, fetched when opened.

import { useState } from "preact/hooks";
import { useLoaded } from "../parts/loading.ts";
import { Fault } from "../parts/notices.tsx";
import { say } from "../words.ts";

/** From one second-level heading up to another. */
function between(text: string, first: string, end: string): string {
  const [from, to] = [text.indexOf(`## ${first}`), text.indexOf(`## ${end}`)];
  if (from < 0 || to < from) throw new Error(`The manual has no part from ${first} to ${end}.`);
  return text.slice(from, to);
}

async function read(isMod: boolean): Promise<string> {
  const [{ marked }, language, arena] = await Promise.all([
    import("marked"),
    import("../../../docs/creative/rules.md?raw"),
    import("../../../docs/arms/mods.md?raw"),
  ]);
  const text = isMod
    ? between(arena.default, "Words", "Evolving") +
      between(language.default, "In every host", "The `arcade`")
    : between(language.default, "A file", "Limits");
  // Its links lead to other pages of the manual, which the site does not have.
  return marked.parse(text.replace(/\[([^\]]+)\]\([^)]+\)/g, "$1"));
}

export function Manual({ isMod }: { isMod: boolean }) {
  const [isWanted, setWanted] = useState(false);
  const { value, refusal } = useLoaded(async () => (isWanted ? read(isMod) : ""), [isWanted]);
  return (
    <details class="card manual" onToggle={() => setWanted(true)}>
      <summary>{say(isMod ? "arenaWords" : "theLanguage")}</summary>
      {refusal && <Fault refusal={refusal} />}
      <div lang="en" dangerouslySetInnerHTML={{ __html: value ?? "" }} />
    </details>
  );
}
