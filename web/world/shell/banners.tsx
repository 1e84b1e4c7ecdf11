// What the app needs to tell its user: lasting warnings above the screen, and notices over it.

import { X } from "lucide";
import { Button } from "../../ui/icon.tsx";
import { dismiss, problem, success } from "../../ui/notices.ts";
import { confirmed } from "../parts/dialog.tsx";
import { DoubtsBanner } from "../records/doubts.tsx";
import { takeUpdate, updateReady } from "../release.ts";
import { address, route } from "../route.ts";
import { card, discard, flush, forPlayers, saveFailure } from "../session.ts";
import { acknowledge, noticeRead } from "../store/consent.ts";
import { superseded } from "../store/database.ts";
import { cards } from "../store/library.ts";
import { prefer, settings } from "../store/settings.ts";
import { backUp, exportWorld } from "../transfer.tsx";
import { say } from "../words.ts";

const DAY = 24 * 60 * 60 * 1000;
/** Well inside the week after which Safari may clear a site. */
const REMIND_AFTER = 3 * DAY;

function isBackupDue(): boolean {
  const { lastBackup, quietUntil } = settings.value;
  const isOld = (time: string) => Date.now() - Date.parse(time) > REMIND_AFTER;
  const atRisk = cards.value.filter(({ updatedAt }) => updatedAt > lastBackup);
  const isQuiet = Date.parse(quietUntil) > Date.now();
  return !isQuiet && atRisk.some(({ createdAt }) => isOld(lastBackup || createdAt));
}

async function giveUp() {
  if (await confirmed(say("discardTitle"), <p>{say("discardUnsaved")}</p>, say("discard")))
    await discard();
}

export function Banners() {
  const open = card.value;
  // Each of these leads to the library, the settings or the whole world's file.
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
          <Button label={say("tryAgain")} onClick={flush} />
          <Button label={say("discard")} onClick={giveUp} />
        </div>
      )}
      {(updateReady.value || superseded.value) && (
        <div class="notice">
          <p>{say("updateReady")}</p>
          <Button label={say("update")} onClick={takeUpdate} />
        </div>
      )}
      {route.value.length <= 2 && isBackupDue() && (
        <div class="notice">
          <p>{say("backupDue")}</p>
          <Button label={say("backUpNow")} onClick={backUp} />
          <Button
            label={say("tomorrow")}
            kind="quiet"
            onClick={() => prefer({ quietUntil: new Date(Date.now() + DAY).toISOString() })}
          />
        </div>
      )}
      {!noticeRead.value && (
        <div class="notice">
          <p>
            {say("cookieNotice")}{" "}
            <a href={address("settings", "about", "cookies")}>{say("cookieMore")}</a>
          </p>
          <Button label={say("understood")} onClick={acknowledge} />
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
