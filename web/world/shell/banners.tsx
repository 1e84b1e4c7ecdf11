// Banners, which stay above the screen, and toasts, which float over it.

import { X } from "lucide";
import { Button } from "../../ui/icon.tsx";
import { dismiss, problem, success } from "../../ui/notices.ts";
import { confirmed } from "../components/dialog.tsx";
import { DoubtsBanner } from "../records/doubts.tsx";
import { address, route } from "../route.ts";
import { card, discardChanges, forPlayers, saveFailure, saveNow } from "../session.ts";
import { isBackupDue, remindTomorrow } from "../store/backup-reminder.ts";
import { acknowledgeNotice, noticeRead } from "../store/consent.ts";
import { isUpgradedElsewhere } from "../store/database.ts";
import { backUp, exportWorld } from "../transfer.tsx";
import { applyUpdate, updateReady } from "../updates.ts";
import { say } from "../words.ts";

async function confirmDiscard() {
  if (await confirmed(say("discardTitle"), <p>{say("discardUnsaved")}</p>, say("discard")))
    await discardChanges();
}

export function Banners() {
  const open = card.value;
  // Players get no other banner: each leads to the library, the settings or the world's file.
  if (forPlayers.value)
    return saveFailure.value ? (
      <div class="notice grave">
        <p role="alert">{say("problemForMaster")}</p>
      </div>
    ) : null;
  return (
    <>
      {open && route.value[0] === "w" && <DoubtsBanner />}
      {saveFailure.value && open && (
        <div class="notice grave">
          <p role="alert">{`${say("cannotSave", { name: open.name })} ${saveFailure.value}`}</p>
          <Button label={say("downloadWorld")} kind="primary" onClick={() => exportWorld(open)} />
          <Button label={say("tryAgain")} onClick={saveNow} />
          <Button label={say("discard")} onClick={confirmDiscard} />
        </div>
      )}
      {(updateReady.value || isUpgradedElsewhere.value) && (
        <div class="notice">
          <p>{say("updateReady")}</p>
          <Button label={say("update")} onClick={applyUpdate} />
        </div>
      )}
      {route.value.length <= 2 && isBackupDue() && (
        <div class="notice">
          <p>{say("backupDue")}</p>
          <Button label={say("backUpNow")} onClick={backUp} />
          <Button label={say("tomorrow")} kind="quiet" onClick={remindTomorrow} />
        </div>
      )}
      {!noticeRead.value && (
        <div class="notice">
          <p>
            {say("cookieNotice")}{" "}
            <a href={address("settings", "about", "cookies")}>{say("cookieMore")}</a>
          </p>
          <Button label={say("understood")} onClick={acknowledgeNotice} />
        </div>
      )}
    </>
  );
}

export function Toasts() {
  const notice = forPlayers.value ? null : success.value;
  return (
    <div class="toasts">
      <div class={notice ? `toast ${notice.loud ? "loud" : ""}` : ""}>
        <p role="status">{notice?.text}</p>
        {notice?.undo && <Button label={say("takeBack")} kind="quiet" onClick={notice.undo} />}
      </div>
      {problem.value && (
        <div class="toast loud">
          <p role="alert">{forPlayers.value ? say("problemForMaster") : problem.value}</p>
          <Button icon={X} label={say("dismiss")} bare kind="quiet" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
