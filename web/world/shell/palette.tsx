// The command palette, which finds any record and runs any command.

import {
  Archive,
  CalendarDays,
  Download,
  Eye,
  FolderInput,
  type IconNode,
  LayoutDashboard,
  Library,
  Map as MapIcon,
  Plus,
  Redo2,
  Settings,
  StepForward,
  SunMoon,
  Swords,
  Undo2,
} from "lucide";
import { useState } from "preact/hooks";
import { Combobox, type Suggestion } from "../components/combobox.tsx";
import { Dialog, showDialog } from "../components/dialog.tsx";
import { useWorld } from "../components/hooks.ts";
import { ask } from "../engine/client.ts";
import { add, advance } from "../records/actions.tsx";
import { KINDS, LISTS } from "../records/kinds.ts";
import { revealAll } from "../records/reveal.tsx";
import { address, go } from "../route.ts";
import { showExports } from "../screens/exports.tsx";
import { card, forPlayers, setPlayerView, undoOrRedo, worldAddress } from "../session.ts";
import { cards } from "../store/library.ts";
import { updateSettings } from "../store/settings.ts";
import { backUp } from "../transfer.tsx";
import { say, words } from "../words.ts";
import { leavePlayerView } from "./player-view.tsx";

const [COMMANDS_SHOWN, RECORDS_SHOWN] = [5, 30];

type Command = [icon: IconNode, title: string, run: () => unknown];

function commands(): Command[] {
  const screens: Command[] = [
    [LayoutDashboard, say("dashboard"), () => go(worldAddress())],
    [MapIcon, say("map"), () => go(worldAddress("map"))],
    [CalendarDays, say("calendar"), () => go(worldAddress("calendar"))],
    ...LISTS.map(
      (list): Command => [KINDS[list].icon, words.value.lists[list], () => go(worldAddress(list))],
    ),
    forPlayers.value
      ? [Eye, say("leavePlayerView"), leavePlayerView]
      : [Eye, say("playerView"), () => setPlayerView(true)],
  ];
  if (forPlayers.value) return card.value ? screens : [];
  const edits: Command[] = [
    [StepForward, say("advanceOne"), () => advance(1)],
    ...LISTS.map((list): Command => [Plus, words.value.newRecord[list], () => add(list)]),
    [Undo2, say("undo"), () => undoOrRedo("undo")],
    [Redo2, say("redo"), () => undoOrRedo("redo")],
    [Eye, say("revealAll"), revealAll],
    [Download, say("export"), showExports],
    [FolderInput, say("bring"), () => go(worldAddress("bring"))],
    [Swords, say("freeFight"), () => go(worldAddress("fight"))],
  ];
  const isDark = document.documentElement.dataset.theme === "dark";
  return [
    ...(card.value ? [...screens, ...edits] : []),
    [Plus, say("newWorld"), () => go(address("new"))],
    [Library, say("library"), () => go(address("library"))],
    [Archive, say("fullBackup"), backUp],
    [
      SunMoon,
      `${say("theme")}: ${words.value.themes[isDark ? "light" : "dark"]}`,
      () => updateSettings({ theme: isDark ? "light" : "dark" }),
    ],
    [Settings, say("settings"), () => go(address("settings"))],
    ...cards.value.map(
      ({ id, name }): Command => [Library, say("openWorld", { name }), () => go(address("w", id))],
    ),
  ];
}

/** Whether each typed word starts a word of `title`, ignoring case and accents. */
function matches(title: string, typed: string): boolean {
  const parts = (text: string) =>
    text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().split(/\s+/);
  return parts(typed).every((part) => parts(title).some((word) => word.startsWith(part)));
}

export function showPalette(): Promise<undefined> {
  return showDialog((close) => <Palette close={() => close()} />);
}

function Palette({ close }: { close(): void }) {
  const [text, setText] = useState("");
  const found = useWorld(async () => {
    const isWanted = card.value && text.trim();
    return {
      text,
      rows: isWanted
        ? (await ask("search", { lists: [...LISTS, "errantes"], words: text, take: RECORDS_SHOWN }))
            .rows
        : [],
    };
  }, [text]);
  const suggest = ([icon, title, run]: Command, key: string, detail = ""): Suggestion => ({
    key,
    icon,
    title,
    detail,
    pick() {
      close();
      run();
    },
  });
  const fitting = commands().filter(([, title]) => matches(title, text));
  const suggestions = [
    ...fitting
      .slice(0, text ? COMMANDS_SHOWN : RECORDS_SHOWN)
      .map((command, index) => suggest(command, String(index))),
    ...(found?.rows ?? []).map(({ list, id, title, tags }) =>
      suggest(
        [KINDS[list].icon, title, () => go(worldAddress(list, id))],
        `${list}/${id}`,
        [words.value.record[list], ...tags].join(" · "),
      ),
    ),
  ];
  return (
    <Dialog title={say("palette")} kind="palette" onDismiss={close}>
      <Combobox
        label={say("palette")}
        placeholder={say("paletteHint")}
        text={text}
        suggestions={suggestions}
        isStale={found?.text !== text}
        onText={setText}
      />
    </Dialog>
  );
}
