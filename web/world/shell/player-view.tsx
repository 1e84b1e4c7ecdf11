// Asks the game master to confirm before Player view ends.

import { confirmed } from "../components/dialog.tsx";
import { setPlayerView } from "../session.ts";
import { say } from "../words.ts";

export async function leavePlayerView(): Promise<void> {
  const about = <p>{say("leavePlayerViewAbout")}</p>;
  if (await confirmed(say("leavePlayerView"), about, say("showSecrets")))
    await setPlayerView(false);
}
