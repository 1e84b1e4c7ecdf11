// Chooses one record by searching for it, however many there are.

import { useState } from "preact/hooks";
import { ask } from "../engine/client.ts";
import type { Collection, Row } from "../engine/types.ts";
import { say } from "../words.ts";
import { Combobox } from "./combobox.tsx";
import { useWorld } from "./hooks.ts";

const MAX_SUGGESTIONS = 30;

interface PickerProps {
  label: string;
  lists: Collection[];
  filters?: Record<string, string>;
  /** The name of the chosen record. If it is undefined, the box empties after each pick. */
  shown?: string;
  placeholder?: string;
  required?: boolean;
  /** Called with no row when the box is emptied. */
  onPick(row?: Row): void;
}

export function Picker({
  label,
  lists,
  filters,
  shown,
  placeholder,
  required,
  onPick,
}: PickerProps) {
  const [words, setWords] = useState("");
  const [isOpen, setOpen] = useState(false);
  const search = async () =>
    (await ask("search", { lists, words, filters, take: MAX_SUGGESTIONS })).rows;
  const found = useWorld(
    async () => (isOpen ? { words, rows: await search() } : undefined),
    [words, isOpen],
  );
  const isStale = isOpen && found?.words !== words;

  function pick(row: Row) {
    setWords("");
    setOpen(false);
    onPick(row);
  }

  /**
   * Picks the typed text if it can mean only one record. Otherwise the text stays, and is invalid.
   */
  async function leave() {
    setOpen(false);
    if (!words || shown === undefined) return setWords("");
    const rows = found && !isStale ? found.rows : await search();
    const named = rows.filter(
      ({ title }) => title.localeCompare(words.trim(), undefined, { sensitivity: "base" }) === 0,
    );
    const [only, another] = named.length > 0 ? named : rows;
    if (only && !another) pick(only);
  }

  const suggestion = (row: Row) => ({
    key: `${row.list}/${row.id}`,
    title: row.title,
    detail: row.tags.join(" · "),
    pick: () => pick(row),
  });
  return (
    <Combobox
      label={label}
      text={words || (shown ?? "")}
      placeholder={placeholder ?? say("typeToSearch")}
      required={required}
      fault={words && say("pickFromList")}
      suggestions={isOpen ? found?.rows.map(suggestion) : undefined}
      isStale={isStale}
      onText={(text) => {
        setWords(text);
        setOpen(true);
        if (!text) onPick();
      }}
      onOpen={() => setOpen(true)}
      onClose={() => {
        setWords("");
        setOpen(false);
      }}
      onLeave={leave}
    />
  );
}
