// A record's portrait, which is kept in the world and so in its backups.

import { ImagePlus, X } from "lucide";
import { Button, FileButton } from "../../ui/icon.tsx";
import { PORTRAIT_PX, shrinkImage } from "../components/images.ts";
import type { Sheet } from "../engine/types.ts";
import { attempt } from "../notices.ts";
import { forPlayers } from "../session.ts";
import { say } from "../words.ts";
import { update } from "./actions.tsx";

export function Portrait({ sheet }: { sheet: Sheet }) {
  if (!sheet.marks.retrato) return null;
  return (
    <figure class="portrait">
      <img src={sheet.marks.retrato} alt={say("portraitOf", { name: sheet.entry.title })} />
      {!forPlayers.value && (
        <Button
          icon={X}
          label={say("removePortrait")}
          bare
          onClick={() => update(sheet, { mestre: { retrato: null } }, say("changesMade"))}
        />
      )}
    </figure>
  );
}

export function PortraitButton({ sheet }: { sheet: Sheet }) {
  const choose = async (file: File) => {
    const { picture } = await shrinkImage(file, PORTRAIT_PX);
    await update(sheet, { mestre: { retrato: picture } }, say("portraitSet"));
  };
  return (
    <FileButton
      icon={ImagePlus}
      label={say("portrait")}
      bare
      accept="image/*"
      onFile={(file) => attempt(() => choose(file), `${file.name}:`)}
    />
  );
}
