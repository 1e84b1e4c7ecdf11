// The export dialog: every format in which the open world can be downloaded.

import { signal } from "@preact/signals";
import { BookOpen, Dices, FileJson, Gem, Image, PenTool, Table } from "lucide";
import { Icon } from "../../ui/icon.tsx";
import { Dialog, showDialog } from "../components/dialog.tsx";
import { download, fileName } from "../download.ts";
import { ask } from "../engine/client.ts";
import { png } from "../map/drawing.ts";
import { attempt } from "../notices.ts";
import { card } from "../session.ts";
import { say, words } from "../words.ts";

const exporter = (format: "html" | "obsidian" | "foundry" | "csv") => (players: boolean) =>
  ask("export", format, players);

const FORMATS = [
  { key: "json", ending: ".json", icon: FileJson, make: () => ask("save") },
  { key: "html", ending: ".html", icon: BookOpen, make: exporter("html") },
  {
    key: "png",
    ending: ".png",
    icon: Image,
    make: async (players: boolean) => png(await ask("drawing", players)),
  },
  {
    key: "svg",
    ending: ".svg",
    icon: PenTool,
    make: (players: boolean) => ask("drawing", players),
  },
  { key: "obsidian", ending: "-obsidian.zip", icon: Gem, make: exporter("obsidian") },
  { key: "foundry", ending: "-foundry.json", icon: Dices, make: exporter("foundry") },
  { key: "csv", ending: "-csv.zip", icon: Table, make: exporter("csv") },
] as const;

/** Stays set between exports, so that a second handout is not the game master's by mistake. */
const isForPlayers = signal(false);

export function showExports(): Promise<undefined> {
  return showDialog((close) => <Exports close={() => close()} />);
}

function Exports({ close }: { close(): void }) {
  const players = isForPlayers.value;
  function save({ ending, make }: (typeof FORMATS)[number]) {
    const name = card.value?.name ?? "";
    close();
    // A world's name may itself be a secret.
    const stem = players ? say("playersFile") : name;
    attempt(
      async () => download(fileName(stem, ending), await make(players)),
      say("cannotExport", { name }),
    );
  }
  return (
    <Dialog title={say("export")} onDismiss={close}>
      <label class="check">
        <input
          type="checkbox"
          checked={players}
          onChange={({ currentTarget }) => {
            isForPlayers.value = currentTarget.checked;
          }}
        />
        {say("exportForPlayers")}
      </label>
      <div class="formats">
        {FORMATS.map((format) => (
          <button
            key={format.key}
            type="button"
            disabled={players && format.key === "json"}
            onClick={() => save(format)}
          >
            <Icon of={format.icon} />
            <b>{words.value.formats[format.key].name}</b>
            <small>{words.value.formats[format.key].about}</small>
          </button>
        ))}
      </div>
    </Dialog>
  );
}
