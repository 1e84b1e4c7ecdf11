// A version's source, and the lines by which it differs from its parent's.

import { useState } from "preact/hooks";
import type { DiffLine } from "../../generated/types/studio/DiffLine.ts";
import { say } from "../words.ts";
import type { VersionDetails } from "./context.ts";

/** A free-form game may embed megabytes of pictures. */
const MAX_SHOWN_LETTERS = 200_000;

function Line({ line }: { line: DiffLine }) {
  const Mark = line.old === null ? "ins" : line.new === null ? "del" : "span";
  return (
    <Mark class="line">
      <span aria-hidden="true">{line.new ?? line.old}</span>
      <span>{line.text}</span>
    </Mark>
  );
}

export function Changes({ details: { version, parent, report } }: { details: VersionDetails }) {
  const [isOpen, setOpen] = useState(false);
  const { hunks, omitted } = report.diff;
  const source = (
    <pre>
      {version.source.length > MAX_SHOWN_LETTERS
        ? `${version.source.slice(0, MAX_SHOWN_LETTERS)}…`
        : version.source}
    </pre>
  );
  return (
    <section class="card changes">
      <h2>{parent ? say("changesFrom", { number: parent.number }) : say("wholeSource")}</h2>
      {parent && hunks.length === 0 && <p>{say("sameAsParent")}</p>}
      {hunks.map((lines) => (
        <div key={`${lines[0]?.old}/${lines[0]?.new}`} class="hunk">
          {lines.map((line) => (
            <Line key={`${line.old}/${line.new}`} line={line} />
          ))}
        </div>
      ))}
      {omitted > 0 && <p>{say("moreLines", { count: omitted })}</p>}
      {parent ? (
        <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
          <summary>{say("wholeSource")}</summary>
          {isOpen && source}
        </details>
      ) : (
        source
      )}
    </section>
  );
}
