// A record's Markdown notes. Each keystroke is stored as a draft until the notes are saved.

import { NotebookPen } from "lucide";
import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../ui/icon.tsx";
import { local, parsed } from "../../ui/storage.ts";
import { confirmed } from "../components/dialog.tsx";
import { Picker } from "../components/picker.tsx";
import { Markdown } from "../components/prose.tsx";
import type { Sheet } from "../engine/types.ts";
import { attempt } from "../notices.ts";
import { announceEdit, draftKey, edit, forPlayers, saveNow } from "../session.ts";
import { say } from "../words.ts";
import { LISTS } from "./kinds.ts";

const LINKABLE = [...LISTS, "errantes" as const].filter(
  (list) => list !== "relacoes" && list !== "rumores",
);

interface Draft {
  /** The saved notes at the time when the draft began. */
  base: string;
  text: string;
}

interface NotesProps {
  sheet: Sheet;
  /** Edits the record's prose for players, in place of the notes that they never see. */
  isForPlayers?: boolean;
}

/** On a table note, the prose for players is the note's text. */
export function Notes({ sheet: { list, id, marks, entry }, isForPlayers }: NotesProps) {
  const isOwnText = list === "notas_campanha" && isForPlayers;
  const field = isForPlayers ? "para_jogadores" : "anotacoes";
  const saved = isOwnText ? entry.text : (marks[field] ?? "");
  const isMain = list === "notas_campanha" ? isForPlayers : !isForPlayers;
  const key = draftKey(isMain ? entry.anchor : `${entry.anchor} ${field}`);
  const [draft, setDraft] = useState<Draft | null>(() => {
    const { base, text } = parsed(local.get(key));
    return typeof text === "string" && text !== saved ? { base: String(base), text } : null;
  });
  const box = useRef<HTMLTextAreaElement>(null);
  const [starts, setStarts] = useState(0);
  useEffect(() => {
    if (starts === 0) return;
    box.current?.focus();
    box.current?.parentElement?.scrollIntoView({ block: "nearest" });
  }, [starts]);

  if (forPlayers.value) return saved && <Markdown text={saved} top={3} />;

  function write(next: Draft | null) {
    local.set(key, next && JSON.stringify(next));
    setDraft(next);
  }

  function save({ base, text }: Draft) {
    // The notes changed under the draft, in another tab or by an undo. Both are kept.
    const clashes = saved !== base && saved !== text && saved !== "";
    const notes = clashes ? `${saved}\n\n---\n\n${text}` : text;
    return attempt(async () => {
      await edit({
        op: "update",
        list,
        id,
        fields: isOwnText ? { texto: notes } : { mestre: { [field]: notes } },
      });
      setDraft(null);
      announceEdit(say(clashes ? "notesJoined" : "notesSaved"));
      if (await saveNow()) local.set(key, null);
    });
  }

  async function cancel({ text }: Draft) {
    if (
      text === saved ||
      (await confirmed(say("discardTitle"), <p>{say("discardAbout")}</p>, say("discard")))
    )
      write(null);
  }

  function insert(own: Draft, name: string) {
    const area = box.current;
    area?.setRangeText(`[[${name}]]`, area.selectionStart, area.selectionEnd, "end");
    area?.focus();
    write({ ...own, text: area?.value ?? own.text });
  }

  const label = say(isOwnText ? "noteText" : isForPlayers ? "playersText" : "notes");
  const [edits, writes] =
    isForPlayers && !isOwnText
      ? (["editPlayersText", "writePlayersText"] as const)
      : (["editNotes", "writeNotes"] as const);
  // An imported note keeps its heading, which would only repeat the record's name.
  const shown = saved.replace(/^# (.*)\n?/, (line, title) => (title === entry.title ? "" : line));
  return (
    <section class={isForPlayers && !isOwnText ? "notes for-players" : "notes"}>
      <header>
        <h3>{label}</h3>
        {!isForPlayers && <small>{say("alwaysSecret")}</small>}
        {!draft && (
          <Button
            icon={NotebookPen}
            label={say(saved ? edits : writes)}
            kind="quiet"
            onClick={() => {
              setDraft({ base: saved, text: saved });
              setStarts(starts + 1);
            }}
          />
        )}
      </header>
      {draft ? (
        <>
          <textarea
            ref={box}
            aria-label={label}
            rows={8}
            value={draft.text}
            onInput={({ currentTarget }) => write({ ...draft, text: currentTarget.value })}
            onKeyDown={({ key, ctrlKey, metaKey }) =>
              key === "Enter" && (ctrlKey || metaKey) && save(draft)
            }
          />
          <p class="hint">{say("notesHint")}</p>
          <footer>
            <Picker
              label={say("insertLink")}
              placeholder={say("insertLink")}
              lists={LINKABLE}
              onPick={(row) => row && insert(draft, row.title)}
            />
            <Button label={say("cancel")} kind="quiet" onClick={() => cancel(draft)} />
            <Button label={say("saveNotes")} kind="primary" onClick={() => save(draft)} />
          </footer>
        </>
      ) : (
        shown && <Markdown text={shown} top={4} />
      )}
    </section>
  );
}
