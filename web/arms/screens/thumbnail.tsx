// A made toy's small picture, which is taken once it is scrolled into view.

import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { madeSlot } from "../models/slots.ts";
import type { Shot } from "../scene/portraits.ts";
import type { Toy } from "../toys/shelf.ts";
import { useIsInView } from "./in-view.ts";
import { useGame } from "./parts.tsx";

export function Thumbnail(props: Pick<Toy, "slot" | "code"> & { shot?: Shot }): VNode {
  const { thumbnails } = useGame().view;
  const { shot = {} } = props;
  const slot = madeSlot(props.slot, props.code);
  const element = useRef<HTMLSpanElement>(null);
  const isSeen = useIsInView(element);
  const [taken, setTaken] = useState({ slot: "", url: "" });
  useEffect(() => {
    if (!isSeen) return;
    const unwanted = new AbortController();
    const show = (url: string): void => {
      if (!unwanted.signal.aborted) setTaken({ slot, url });
    };
    // A toy that cannot be made says why when it is chosen.
    thumbnails.take(slot, shot, unwanted.signal).then(show, () => show(""));
    return () => unwanted.abort();
  }, [isSeen, slot]);
  return (
    <span ref={element} class="portrait thumbnail" aria-busy={isSeen && taken.slot !== slot}>
      {taken.url && <img src={taken.url} alt="" draggable={false} />}
    </span>
  );
}
