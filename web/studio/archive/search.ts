// A search of the archive that follows what is typed, and grows a page at a time.

import { useState } from "preact/hooks";
import type { SearchQuery } from "../../generated/types/studio/SearchQuery.ts";
import type { SearchResult } from "../../generated/types/studio/SearchResult.ts";
import type { Backend } from "../backends/backend.ts";
import { edition } from "../backends/updates.ts";
import { useLoaded } from "../parts/loading.ts";
import { attempt } from "../parts/notices.tsx";

export function useArchiveSearch(
  backend: Backend,
  query: Omit<SearchQuery, "skip" | "count">,
  count: number,
) {
  const search = (skip: number) => backend.search({ ...query, skip, count });
  const inputs = [query.words, query.source, query.game, edition.value];
  const { value: first, refusal } = useLoaded(() => search(0), inputs);
  const [further, setFurther] = useState<{ after?: SearchResult; pages: SearchResult[] }>({
    pages: [],
  });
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
