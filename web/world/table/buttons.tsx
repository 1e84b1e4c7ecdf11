// What a record's page has of the evening. The code behind it is fetched when it is used.

import { ScrollText } from "lucide";
import { useState } from "preact/hooks";
import { Button } from "../../ui/icon.tsx";
import { lazy } from "../components/lazy.tsx";
import type { Sheet } from "../engine/types.ts";
import { attempt } from "../notices.ts";
import { say } from "../words.ts";

const Numbers = lazy(async () => (await import("./topic.tsx")).RecordNumbers);

export function PrepareButton({ sheet: { list, id, is_open } }: { sheet: Sheet }) {
  const prepare = async () => (await import("./prepare.tsx")).prepare({ quest: id });
  if (list !== "missoes" || !is_open) return null;
  return (
    <Button
      icon={ScrollText}
      label={say("prepare")}
      kind="primary"
      onClick={() => attempt(prepare)}
    />
  );
}

export function FifthEdition({ sheet: { list, id } }: { sheet: Sheet }) {
  const [isOpen, setOpen] = useState(false);
  if (list !== "monstros" && list !== "npcs") return null;
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{say("fifthEditionNumbers")}</summary>
      {isOpen && <Numbers list={list} id={id} />}
    </details>
  );
}
