// One box that finds any record and runs any command.

import {
  Archive,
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
import { ask } from "../engine/client.ts";
import { Combo, type Suggestion } from "../parts/combo.tsx";
import { Dialog, show } from "../parts/dialog.tsx";
import { useWorld } from "../parts/reading.ts";
import { add, advance } from "../records/actions.tsx";
import { KINDS, LISTS } from "../records/kinds.ts";
import { revealAll } from "../records/reveal.tsx";
import { address, go } from "../route.ts";
import { showExports } from "../screens/exports.tsx";
import { card, forPlayers, retrace, showPlayers, within } from "../session.ts";
import { cards } from "../store/library.ts";
import { prefer } from "../store/settings.ts";
import { backUp } from "../transfer.tsx";
import { say, words } from "../words.ts";
import { leavePlayerView } from "./player-view.tsx";

const [COMMANDS_SHOWN, RECORDS_SHOWN] = [5, 30];

type Command = [icon: IconNode, title: string, run: () => unknown];

function commands(): Command[] {
  const screens: Command[] = [
    [LayoutDashboard, say("dashboard"), () => go(within())],
    [MapIcon, say("map"), () => go(within("map"))],
    ...LISTS.map(
      (list): Command => [KINDS[list].icon, words.value.lists[list], () => go(within(list))],
    ),
    forPlayers.value
      ? [Eye, say("leavePlayerView"), leavePlayerView]
      : [Eye, say("playerView"), () => showPlayers(true)],
  ];
  if (forPlayers.value) return card.value ? screens : [];
  const edits: Command[] = [
    [StepForward, say("advanceOne"), () => advance(1)],
    ...LISTS.map((list): Command => [Plus, words.value.newRecord[list], () => add(list)]),
    [Undo2, say("undo"), () => retrace("undo")],
    [Redo2, say("redo"), () => retrace("redo")],
    [Eye, say("revealAll"), revealAll],
    [Download, say("export"), showExports],
    [FolderInput, say("bring"), () => go(within("bring"))],
    [Swords, say("freeFight"), () => go(within("fight"))],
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
      () => prefer({ theme: isDark ? "light" : "dark" }),
    ],
    [Settings, say("settings"), () => go(address("settings"))],
    ...cards.value.map(
      ({ id, name }): Command => [Library, say("openWorld", { name }), () => go(address("w", id))],
    ),
  ];
}

/** The starts of the words, without case or accents. */
function matches(title: string, typed: string): boolean {
  const parts = (text: string) =>
    text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().split(/\s+/);
  return parts(typed).every((part) => parts(title).some((word) => word.startsWith(part)));
}

export function showPalette(): Promise<undefined> {
  return show((close) => <Palette close={() => close()} />);
}

function Palette({ close }: { close(): void }) {
  const [text, setText] = useState("");
  const found = useWorld(async () => {
    const isWanted = card.value && text.trim();
    return {
      text,
      rows: isWanted
        ? (await ask("search", { lists: LISTS, words: text, take: RECORDS_SHOWN })).rows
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
        [KINDS[list].icon, title, () => go(within(list, id))],
        `${list}/${id}`,
        [words.value.record[list], ...tags].join(" · "),
      ),
    ),
  ];
  return (
    <Dialog title={say("palette")} kind="palette" onDismiss={close}>
      <Combo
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
