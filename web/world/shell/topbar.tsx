// The top bar (search, undo, Player view and the save status), and the keyboard shortcuts.

import { Check, CircleAlert, Eye, LoaderCircle, Redo2, Search, Undo2 } from "lucide";
import { Button, Icon } from "../../ui/icon.tsx";
import { isDialogOpen } from "../components/dialog.tsx";
import {
  card,
  forPlayers,
  overview,
  saveFailure,
  setPlayerView,
  undoOrRedo,
  unsaved,
} from "../session.ts";
import { say } from "../words.ts";
import { showPalette } from "./palette.tsx";
import { leavePlayerView } from "./player-view.tsx";

export function listenForShortcuts(): void {
  addEventListener("keydown", (event) => {
    if (isDialogOpen() || event.altKey) return;
    const [key, isCommand] = [event.key?.toLowerCase(), event.ctrlKey || event.metaKey];
    // A text box has its own undo, and needs its slash.
    const isTyping = (event.target as Element).matches?.(
      "textarea, input:not([type=checkbox], [type=radio])",
    );
    const canEdit = card.value && !forPlayers.value && !isTyping;
    if (isCommand ? key === "k" : key === "/" && !isTyping) showPalette();
    else if (isCommand && canEdit && key === "z") undoOrRedo(event.shiftKey ? "redo" : "undo");
    else if (isCommand && canEdit && key === "y") undoOrRedo("redo");
    else return;
    event.preventDefault();
  });
}

function Saving() {
  const [icon, phrase] = saveFailure.value
    ? [CircleAlert, "notSaved" as const]
    : unsaved.value
      ? [LoaderCircle, "saving" as const]
      : [Check, "saved" as const];
  return (
    <span class={`saving ${phrase}`}>
      <Icon of={icon} /> {say(phrase)}
    </span>
  );
}

export function Topbar() {
  const { can_undo, can_redo, today, turn = 0 } = overview.value ?? {};
  const isPlayers = forPlayers.value;
  return (
    <header class={isPlayers ? "topbar players" : "topbar"}>
      <button type="button" class="find" onClick={showPalette}>
        <Icon of={Search} />
        <span>{say("palette")}</span>
        <kbd>Ctrl K</kbd>
      </button>
      <b class="when">
        {today?.date_text} <small>{say("turn", { turn })}</small>
      </b>
      {isPlayers ? (
        <Button icon={Eye} label={say("leavePlayerView")} pressed onClick={leavePlayerView} />
      ) : (
        <>
          <Saving />
          <Button
            icon={Undo2}
            label={say("undo")}
            bare
            kind="quiet"
            repeats
            disabled={!can_undo}
            onClick={() => undoOrRedo("undo")}
          />
          <Button
            icon={Redo2}
            label={say("redo")}
            bare
            kind="quiet"
            repeats
            disabled={!can_redo}
            onClick={() => undoOrRedo("redo")}
          />
          <Button icon={Eye} label={say("playerView")} shy onClick={() => setPlayerView(true)} />
        </>
      )}
    </header>
  );
}
