// Sends a quest to the arena, on this device or as a player's link, and opens a player's replay.

import { Copy } from "lucide";
import { isLocalOnly, ownAddress, publicAddress } from "../../ui/address.ts";
import { Button } from "../../ui/icon.tsx";
import { dismiss } from "../../ui/notices.ts";
import { perTab } from "../../ui/storage.ts";
import { Dialog, showDialog } from "../components/dialog.tsx";
import { ask } from "../engine/client.ts";
import { announce, attempt } from "../notices.ts";
import { go } from "../route.ts";
import { card, edit, saveNow, worldAddress } from "../session.ts";
import { readFileBytes } from "../transfer.tsx";
import { say } from "../words.ts";
import { FIGHTING_WORLD_KEY } from "./pending.ts";

const MAX_REPLAY_MB = 2;

export async function fight(quest: string): Promise<void> {
  const fragment = await ask("arenaFragment", quest);
  if (!(await saveNow())) throw new Error(say("cannotLeave", { name: card.value?.name ?? "" }));
  perTab.set(FIGHTING_WORLD_KEY, card.value?.id ?? null);
  const arena = `${ownAddress("arms/")}#${fragment}&back=1`;
  // Leaving this tab would close the world, and forget what can be undone.
  if (!window.open(arena)) location.assign(arena);
}

export async function invite(quest: string): Promise<void> {
  const link = `${publicAddress("arms/")}#${await ask("arenaFragment", quest)}`;
  await edit({ op: "reveal", what: { sent: quest } });
  const copy = (close: () => void) =>
    attempt(async () => {
      // A page on plain HTTP has no clipboard, and the link can still be copied from its box.
      if (!navigator.clipboard) throw new Error(say("copyByHand"));
      await navigator.clipboard.writeText(link);
      close();
      announce(say("linkCopied"));
    });
  await showDialog((close) => (
    <Dialog title={say("sendToPlayer")} onDismiss={() => close()}>
      <p>{say("inviteAbout")}</p>
      <label class="field">
        {say("link")}
        <input readOnly value={link} onFocus={({ currentTarget }) => currentTarget.select()} />
      </label>
      {isLocalOnly(link) && <p class="hint literal">{say("inviteLocal")}</p>}
      <footer>
        <Button icon={Copy} label={say("copyLink")} kind="primary" onClick={() => copy(close)} />
      </footer>
    </Dialog>
  ));
}

export async function receive(quest: string, file: File): Promise<void> {
  const token = await ask("packReplay", await readFileBytes(file, MAX_REPLAY_MB));
  await ask("judge", token, quest, 0);
  dismiss();
  go(worldAddress("battle", token));
}
