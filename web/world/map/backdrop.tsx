// Uses the game master's own picture in place of the drawn map, and removes it.

import { Button } from "../../ui/icon.tsx";
import { confirmed, Dialog, showDialog } from "../components/dialog.tsx";
import { shrinkImage } from "../components/images.ts";
import { attempt } from "../notices.ts";
import { go } from "../route.ts";
import { announceEdit, edit, worldAddress } from "../session.ts";
import { say } from "../words.ts";

/** The longest side that a phone's canvas can have. */
const LONGEST_PX = 4096;

function askWidth(picture: string): Promise<number | undefined> {
  return showDialog<number>((close) => (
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

export function setBackdrop(file: File): Promise<void> {
  return attempt(async () => {
    const { picture, pixels } = await shrinkImage(file, LONGEST_PX);
    const km = await askWidth(picture);
    if (!km) return;
    await edit({ op: "backdrop", picture, pixels, km });
    go(worldAddress("map"));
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
