// Every form in which the open world can be downloaded.

import { signal } from "@preact/signals";
import { BookOpen, Dices, FileJson, Gem, Image, PenTool, Table } from "lucide";
import { Icon } from "../../ui/icon.tsx";
import { download, fileName } from "../download.ts";
import { ask, consult } from "../engine/client.ts";
import { png } from "../map/drawing.ts";
import { attempt } from "../notices.ts";
import { Dialog, show } from "../parts/dialog.tsx";
import { card } from "../session.ts";
import { say, words } from "../words.ts";

const ferried = (format: "html" | "obsidian" | "foundry" | "csv") => (players: boolean) =>
  consult("export", format, players);

const FORMATS = [
  { key: "json", ending: ".json", icon: FileJson, make: () => ask("save") },
  { key: "html", ending: ".html", icon: BookOpen, make: ferried("html") },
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
  { key: "obsidian", ending: "-obsidian.zip", icon: Gem, make: ferried("obsidian") },
  { key: "foundry", ending: "-foundry.json", icon: Dices, make: ferried("foundry") },
  { key: "csv", ending: "-csv.zip", icon: Table, make: ferried("csv") },
] as const;

/** It stays set, or the second of two handouts would be the game master's. */
const isForPlayers = signal(false);

export function showExports(): Promise<undefined> {
  return show((close) => <Exports close={() => close()} />);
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
