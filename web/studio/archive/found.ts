// A search of the archive that follows what is typed, and grows a page at a time.

import { useState } from "preact/hooks";
import type { Found } from "../../generated/types/studio/Found.ts";
import type { Query } from "../../generated/types/studio/Query.ts";
import { useLoaded } from "../parts/loading.ts";
import { attempt } from "../parts/notices.tsx";
import { edition } from "../shelves/news.ts";
import type { Shelf } from "../shelves/shelf.ts";

export function useFound(shelf: Shelf, query: Omit<Query, "skip" | "count">, count: number) {
  const search = (skip: number) => shelf.search({ ...query, skip, count });
  const inputs = [query.words, query.source, query.game, edition.value];
  const { value: first, refusal } = useLoaded(() => search(0), inputs);
  const [further, setFurther] = useState<{ after?: Found; pages: Found[] }>({ pages: [] });
  const rest = further.after === first ? further.pages : [];
  const next = (rest.at(-1) ?? first)?.next;
  const extend = async (skip: number) =>
    setFurther({ after: first, pages: [...rest, await search(skip)] });
  return {
    total: first?.total,
    cards: first && [first, ...rest].flatMap((it) => it.mechanics),
    refusal,
    more: next ? () => attempt(() => extend(next)) : undefined,
  };
}
