// One record, as the engine words it.

import type { Entry } from "../generated/types/world/Entry.ts";
import type { Span } from "../generated/types/world/Span.ts";

function span({ text, anchor }: Span) {
  return anchor ? <a href={`#${anchor}`}>{text}</a> : text;
}

export function Card({ entry }: { entry: Entry }) {
  return (
    <article class="entry">
      <h2>{entry.title}</h2>
      {entry.tags.length > 0 && <p class="tags">{entry.tags.join(" · ")}</p>}
      {entry.text && <p class="aloud">{entry.text}</p>}
      {entry.gauges.length > 0 && (
        <div class="gauges">
          {entry.gauges.map(({ label, value, share }) => (
            <span key={label} style={{ "--share": `${share}%` }}>
              {label} <b>{value}</b>
            </span>
          ))}
        </div>
      )}
      <dl>
        {entry.facts.map(({ label, kind, lines }) => (
          <div key={label} class={kind}>
            <dt>{label}</dt>
            {lines.map((line, index) => (
              <dd key={index}>{line.map(span)}</dd>
            ))}
          </div>
        ))}
      </dl>
    </article>
  );
}
