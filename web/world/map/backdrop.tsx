// Uses the game master's own picture in place of the drawn map, and removes it.

import { confirmed, Dialog, SaveOrCancel, showDialog } from "../components/dialog.tsx";
import { shrinkImage } from "../components/images.ts";
import { attempt } from "../notices.ts";
import { go } from "../route.ts";
import { announceEdit, edit, overview, worldAddress } from "../session.ts";
import { say } from "../words.ts";

/** The longest side that a phone's canvas can have. */
const LONGEST_PX = 4096;

function askWidth(picture: string): Promise<number | undefined> {
  const { unit = "km", km_per_unit = 1 } = overview.value?.today ?? {};
  return showDialog<number>((close) => (
    <Dialog title={say("usePicture")} onDismiss={() => close()}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          close(Math.round(Number(new FormData(event.currentTarget).get("width")) * km_per_unit));
        }}
      >
        <img class="backdrop" src={picture} alt="" />
        <label class="field">
          {say("pictureWidth", { unit })}
          <input
            name="width"
            type="number"
            min={Math.ceil(50 / km_per_unit)}
            max={Math.floor(50_000 / km_per_unit)}
            defaultValue="600"
            required
          />
        </label>
        <p class="hint">{say("pictureAbout")}</p>
        <SaveOrCancel onCancel={() => close()} />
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
