// Chooses one record by searching for it, however many there are.

import { useState } from "preact/hooks";
import { ask } from "../engine/client.ts";
import type { Collection, Row } from "../engine/types.ts";
import { say } from "../words.ts";
import { Combo } from "./combo.tsx";
import { useWorld } from "./reading.ts";

const SUGGESTED = 30;

interface PickerProps {
  label: string;
  lists: Collection[];
  filters?: Record<string, string>;
  /** The name of the chosen record. Without it the box holds no choice, and only passes one on. */
  shown?: string;
  placeholder?: string;
  required?: boolean;
  /** With nothing when the box is emptied. */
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
  const search = async () => (await ask("search", { lists, words, filters, take: SUGGESTED })).rows;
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

  /** What was typed is taken if it can mean only one record. If not, it stays and holds up the form. */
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
    <Combo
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
