// The labelled facts of an entry, with their links.

import { EyeOff } from "lucide";
import { Icon } from "../../ui/icon.tsx";
import { Link } from "../components/prose.tsx";
import type { Entry } from "../engine/types.ts";
import { say } from "../words.ts";

/** A fact with more lines than this folds the rest away. */
const LINES_SHOWN = 24;

export function Facts({ facts }: { facts: Entry["facts"] }) {
  const line = (spans: Entry["facts"][0]["lines"][0], index: number) => (
    <li key={index}>
      {spans.map((span, index) => (
        <Link key={index} to={span} />
      ))}
    </li>
  );
  return (
    <dl class="facts">
      {facts.map(({ label, kind, lines }, index) => {
        const layout = lines.every(
          (spans) => spans.length === 1 && spans[0]?.anchor && spans[0].text.length < 40,
        )
          ? "names"
          : "";
        return (
          <div key={`${index} ${label}`} class={kind}>
            <dt>
              {kind === "secret" && <Icon of={EyeOff} />} {label}
            </dt>
            <dd>
              <ul class={layout}>{lines.slice(0, LINES_SHOWN).map(line)}</ul>
              {lines.length > LINES_SHOWN && (
                <details>
                  <summary>{say("andMore", { count: lines.length - LINES_SHOWN })}</summary>
                  <ul class={layout}>{lines.slice(LINES_SHOWN).map(line)}</ul>
                </details>
              )}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}
