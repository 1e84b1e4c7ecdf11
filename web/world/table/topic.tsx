// One topic of a pack, or of something improvised: its heading, its lines and its buttons.

import "./table.css";
import type { ComponentChildren } from "preact";
import { useWorld } from "../components/hooks.ts";
import { ask } from "../engine/client.ts";
import type { RecordId } from "../engine/types.ts";
import { worldAddress } from "../session.ts";
import type { Topic } from "./types.ts";

interface TopicProps {
  topic: Topic;
  id?: string;
  isCurrent?: boolean;
  /** Its buttons. */
  children?: ComponentChildren;
}

export function TopicView({ topic, id, isCurrent, children }: TopicProps) {
  const { mark, title, tag, lines, record } = topic;
  return (
    <div class={isCurrent ? "topic current" : "topic"} id={id}>
      {title && (
        <header>
          <h3>
            {mark && <span class="mark">{mark}</span>}{" "}
            {record ? <a href={worldAddress(record.list, record.id)}>{title}</a> : title}{" "}
            <small>{tag}</small>
          </h3>
        </header>
      )}
      {lines.map(({ kind, label, text }, index) =>
        kind === "map" || kind === "inset" ? (
          <figure key={index} class={`line-${kind}`}>
            <div aria-hidden="true" dangerouslySetInnerHTML={{ __html: text }} />
            <figcaption class="hint">{label}</figcaption>
          </figure>
        ) : (
          <p key={index} class={`line-${kind}`}>
            {label && <b>{label}: </b>}
            {text}
          </p>
        ),
      )}
      <div class="tools">{children}</div>
    </div>
  );
}

/** A monster's or a character's numbers for fifth edition. */
export function RecordNumbers({ list, id }: RecordId) {
  const block = useWorld(() => ask("fifthEdition", { list, id }), [list, id])?.block;
  return block ? <TopicView topic={{ ...block, record: null }} /> : null;
}
