// Player view ends only on the game master's word.

import { confirmed } from "../parts/dialog.tsx";
import { showPlayers } from "../session.ts";
import { say } from "../words.ts";

export async function leavePlayerView(): Promise<void> {
  const about = <p>{say("leavePlayerViewAbout")}</p>;
  if (await confirmed(say("leavePlayerView"), about, say("showSecrets"))) await showPlayers(false);
}
