// A plan's key: the notes on the whole site, and then each room.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { worldAddress } from "../session.ts";
import type { KeyedPart, KeyedRoom, KeyedWay, PlanSheet } from "./types.ts";

interface PlanKeyProps {
  sheet: PlanSheet;
  /** The number of the room to pick out and scroll to. */
  chosen?: number;
  /** The buttons of a room or, given none, of the notes on the whole site. */
  roomTools?(room?: KeyedRoom): ComponentChildren;
  wayTools?(way: KeyedWay): ComponentChildren;
}

export function PlanKey({ sheet, chosen, roomTools, wayTools }: PlanKeyProps) {
  const key = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    key.current?.querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
  }, [chosen]);
  return (
    <div class="plan-key" ref={key}>
      <section>
        <header>
          {sheet.description && <p class="aloud">{sheet.description}</p>}
          {roomTools?.()}
        </header>
        <Details parts={sheet.notes} ways={sheet.entrances} wayTools={wayTools} />
      </section>
      {sheet.rooms.map((room) => (
        <section
          key={room.number}
          class={room.number === chosen ? "chosen" : undefined}
          aria-label={`${room.number}. ${room.name}`}
        >
          <header>
            <h2>
              <span class="number">{room.number}</span>{" "}
              {room.place ? (
                <a href={worldAddress("lugares", room.place)}>{room.name}</a>
              ) : (
                room.name
              )}{" "}
              {room.floor && <small>{room.floor}</small>}
            </h2>
            {roomTools?.(room)}
          </header>
          {room.aloud && <p class="aloud">{room.aloud}</p>}
          <Details parts={room.parts} ways={room.ways} wayTools={wayTools} />
        </section>
      ))}
    </div>
  );
}

type DetailsProps = { parts: KeyedPart[]; ways: KeyedWay[] } & Pick<PlanKeyProps, "wayTools">;

function Details({ parts, ways, wayTools }: DetailsProps) {
  if (parts.length + ways.length === 0) return null;
  return (
    <ul>
      {parts.map((part, index) => (
        <li key={index} class={part.kind}>
          {part.label && <b>{part.label}: </b>}
          <Lead part={part} /> {part.text} {part.more} {part.terms && <i>({part.terms})</i>}
        </li>
      ))}
      {ways.map((way) => (
        <li key={`way ${way.number}`} class={way.barrier}>
          <b>{way.label}: </b>
          {way.text} {way.terms && <i>({way.terms})</i>} {wayTools?.(way)}
        </li>
      ))}
    </ul>
  );
}

function Lead({ part: { lead, monster, npc } }: { part: KeyedPart }) {
  if (monster) return <a href={worldAddress("monstros", monster)}>{lead}</a>;
  return npc ? <a href={worldAddress("npcs", npc)}>{lead}</a> : lead;
}
