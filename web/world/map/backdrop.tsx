// Laying the game master's own picture over the drawn map, and taking it off.

import { Button } from "../../ui/icon.tsx";
import { attempt } from "../notices.ts";
import { confirmed, Dialog, show } from "../parts/dialog.tsx";
import { shrunk } from "../parts/pictures.ts";
import { go } from "../route.ts";
import { announceEdit, edit, within } from "../session.ts";
import { say } from "../words.ts";

/** What a phone's canvas holds. */
const LONGEST_PX = 4096;

function askWidth(picture: string): Promise<number | undefined> {
  return show<number>((close) => (
    <Dialog title={say("usePicture")} onDismiss={() => close()}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          close(Number(new FormData(event.currentTarget).get("km")));
        }}
      >
        <img class="backdrop" src={picture} alt="" />
        <label class="field">
          {say("pictureWidth")}
          <input name="km" type="number" min={50} max={50_000} defaultValue="600" required />
        </label>
        <p class="hint">{say("pictureAbout")}</p>
        <footer>
          <Button label={say("cancel")} kind="quiet" onClick={() => close()} />
          <button type="submit" class="button primary">
            {say("save")}
          </button>
        </footer>
      </form>
    </Dialog>
  ));
}

export function layBackdrop(file: File): Promise<void> {
  return attempt(async () => {
    const { picture, pixels } = await shrunk(file, LONGEST_PX);
    const km = await askWidth(picture);
    if (!km) return;
    await edit({ op: "backdrop", picture, pixels, km });
    go(within("map"));
    announceEdit(say("pictureLaid"));
  }, `${file.name}:`);
}

export function removeBackdrop(): Promise<void> {
  return attempt(async () => {
    const label = say("removePicture");
    if (!(await confirmed(label, <p>{say("removePictureAbout")}</p>, label))) return;
    await edit({ op: "remove_backdrop" });
    announceEdit(say("pictureRemoved"));
  });
}
