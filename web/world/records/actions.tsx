// The edits behind the records' buttons: add, invent, advance, reroll, update, resolve and delete.

import { confirmed } from "../components/dialog.tsx";
import { ask } from "../engine/client.ts";
import type { Collection, Dependent, EndingOption, Sheet } from "../engine/types.ts";
import { attempt } from "../notices.ts";
import { go, redirect, route } from "../route.ts";
import { announceEdit, edit, overview, worldAddress } from "../session.ts";
import { say, words } from "../words.ts";
import { addRecord } from "./form.tsx";

/**
 * Stands for a record's id in the address of a list's overview: the news, the graph or the party.
 */
export const LIST_OVERVIEW = "~";
const NAMED_DEPENDENTS = 4;

export async function add(
  list: Collection,
  given: Record<string, unknown> = {},
  under: string = list,
): Promise<void> {
  const id = await addRecord(list, given);
  if (id) go(under === list ? worldAddress(list, id) : worldAddress(under, list, id));
}

export function invent(list: Collection, home?: string): Promise<void> {
  return attempt(async () => {
    const { id } = await edit({ op: "invent", list, within: home || null });
    go(worldAddress(list, id ?? ""));
    announceEdit(say("invented"));
  });
}

export function advance(turns: number, showNews = true): Promise<void> {
  return attempt(async () => {
    await edit({ op: "advance", turns });
    if (showNews) go(worldAddress("eventos", LIST_OVERVIEW));
    announceEdit(overview.value?.today.dateline ?? "");
  });
}

export function reroll({ list, id, marks, entry }: Sheet): Promise<void> {
  return attempt(async () => {
    const mayReplace = () =>
      confirmed(`${say("reroll")}: ${entry.title}`, <p>{say("rerollOwn")}</p>, say("reroll"));
    if (!marks.gerado && !(await mayReplace())) return;
    await edit({ op: "reroll", list, id });
    announceEdit(say("rerolled"));
  });
}

export function update(
  { list, id }: Sheet,
  fields: Record<string, unknown>,
  news: string,
): Promise<void> {
  return attempt(async () => {
    await edit({ op: "update", list, id, fields });
    announceEdit(news);
  });
}

export function resolve({ id }: Sheet, { ending }: EndingOption): Promise<void> {
  return attempt(async () => {
    await edit({ op: "resolve", quest: id, ending });
    go(worldAddress("eventos", LIST_OVERVIEW));
    announceEdit(say("questEnded"));
  });
}

function Dependents({ lead, records }: { lead: string; records: Dependent[] }) {
  const lists = [...new Set(records.map(({ list }) => list))];
  const line = (list: Collection) => {
    const own = records.filter((record) => record.list === list);
    const isNamed = !["rotas", "relacoes", "rumores"].includes(list);
    const names = own
      .slice(0, NAMED_DEPENDENTS)
      .map(({ label }) => label)
      .join(", ");
    return (
      <li key={list}>
        <b>{`${words.value.lists[list]} (${own.length})`}</b>
        {isNamed && `: ${names}${own.length > NAMED_DEPENDENTS ? "…" : ""}`}
      </li>
    );
  };
  return (
    lists.length > 0 && (
      <>
        <p>{lead}</p>
        <ul>{lists.map(line)}</ul>
      </>
    )
  );
}

export function remove({ list, id, entry: { title } }: Sheet): Promise<void> {
  return attempt(async () => {
    const dependents = await ask("dependents", list, id);
    const about = (
      <>
        <Dependents
          lead={say("deleteTakes")}
          records={dependents.filter(({ removed }) => removed)}
        />
        <Dependents
          lead={say("deleteChanges")}
          records={dependents.filter(({ removed }) => !removed)}
        />
        <p>{say("canUndo")}</p>
      </>
    );
    if (!(await confirmed(say("deleteTitle", { name: title }), about, say("delete")))) return;
    await edit({ op: "delete", list, id });
    redirect(worldAddress(route.value[2] ?? list));
    announceEdit(say("deleted", { name: title }));
  });
}
