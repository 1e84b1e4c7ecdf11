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
  /** The name of the chosen record. */
  shown: string;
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
  // Null while the list is closed.
  const [words, setWords] = useState<string | null>(null);
  const found = useWorld(
    async () => ({
      words,
      rows:
        words === null
          ? undefined
          : (await ask("search", { lists, words, filters, take: SUGGESTED })).rows,
    }),
    [words],
  );
  const suggestion = (row: Row) => ({
    key: `${row.list}/${row.id}`,
    title: row.title,
    detail: row.tags.join(" · "),
    pick() {
      setWords(null);
      onPick(row);
    },
  });
  return (
    <Combo
      label={label}
      text={words || shown}
      placeholder={placeholder ?? say("typeToSearch")}
      required={required}
      suggestions={words === null ? undefined : found?.rows?.map(suggestion)}
      isStale={words !== null && found?.words !== words}
      onText={(text) => {
        setWords(text);
        if (!text) onPick();
      }}
      onOpen={() => setWords(words ?? "")}
      onClose={() => setWords(null)}
    />
  );
}
