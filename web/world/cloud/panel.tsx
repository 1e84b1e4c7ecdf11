// The optional account and its copies. The client is fetched only where the host has set one up.

import { CloudDownload, CloudUpload, LogOut, Trash2 } from "lucide";
import { useState } from "preact/hooks";
import { Button } from "../../ui/icon.tsx";
import { tellMerged } from "../merge.tsx";
import { announce, attempt, complain } from "../notices.ts";
import { confirmed } from "../parts/dialog.tsx";
import { useAnswer } from "../parts/reading.ts";
import { flush } from "../session.ts";
import { figure, type Phrase, say } from "../words.ts";
import type { Account } from "./account.ts";
import { cloud } from "./config.ts";
import * as copies from "./copies.ts";
import { NewPassword, type Run, SignIn } from "./forms.tsx";
import { recovery } from "./link.ts";

let loading: Promise<Account> | undefined;

export function Cloud() {
  return (
    <section class="card" aria-label={say("cloud")}>
      <h2>{say("cloud")}</h2>
      {!cloud ? (
        <p class="hint">{say("cloudIsOff")}</p>
      ) : "refused" in cloud ? (
        <p role="alert" class="fault">
          {say(cloud.refused)}
        </p>
      ) : (
        <Connected project={cloud} />
      )}
    </section>
  );
}

/** Says what was done, and names the worlds that each of `troubles` befell. */
function report(news: string, troubles: [Phrase, names: string[]][]): void {
  const told = troubles
    .filter(([, names]) => names.length > 0)
    .map(([phrase, names]) => say(phrase, { names: names.join(", ") }));
  if (told.length > 0) complain(told.join(" "), news);
  else announce(news);
}

async function upload(account: Account) {
  await flush();
  const { sent, same, newer, forked, tooLarge } = await copies.upload(account);
  report(say("uploaded", { sent: figure(sent), same: figure(same) }), [
    ["cloudNewer", newer],
    ["cloudForked", forked],
    ["cloudTooLarge", tooLarge],
  ]);
}

async function merge(account: Account) {
  await flush();
  const { tally, damaged, tooLarge } = await copies.merge(account);
  if (!tally) return;
  report(tellMerged(tally), [
    ["cloudDamaged", damaged],
    ["cloudTooLarge", tooLarge],
  ]);
}

async function deleteCopies(account: Account) {
  if (!(await confirmed(say("deleteCopies"), <p>{say("deleteCopiesAbout")}</p>, say("delete"))))
    return;
  await copies.deleteAll(account);
  announce(say("copiesDeleted"));
}

async function signOut(account: Account) {
  await account.signOut();
  announce(say("signedOut"));
}

const ACTIONS = [
  [CloudUpload, "upload", upload],
  [CloudDownload, "mergeFromAccount", merge],
  [Trash2, "deleteCopies", deleteCopies],
  [LogOut, "signOut", signOut],
] as const;

function Connected({ project: { url, key } }: { project: { url: string; key: string } }) {
  loading ??= import("./account.ts").then(({ Account }) => new Account(url, key));
  const account = useAnswer(async () => loading, []);
  const [isBusy, setBusy] = useState(false);
  if (!account) return <p class="hint">{say("cloudAbout")}</p>;

  const run: Run = async (action) => {
    setBusy(true);
    await attempt(() => action(account));
    setBusy(false);
  };
  const email = account.email.value;
  return (
    <>
      <p class="hint">{say("cloudAbout")}</p>
      {recovery.value ? (
        <NewPassword link={recovery.value} run={run} isBusy={isBusy} />
      ) : email ? (
        <>
          <p>{say("signedIn", { email })}</p>
          <div class="tools" aria-busy={isBusy}>
            {ACTIONS.map(([icon, phrase, action]) => (
              <Button
                key={phrase}
                icon={icon}
                label={say(phrase)}
                kind={phrase === "upload" ? "primary" : undefined}
                disabled={isBusy}
                onClick={() => run(action)}
              />
            ))}
          </div>
        </>
      ) : (
        <SignIn run={run} isBusy={isBusy} />
      )}
    </>
  );
}
