// The optional account and its copies. The client is fetched only where the host has set one up.

import { CloudDownload, CloudUpload, LogOut, Trash2 } from "lucide";
import { useState } from "preact/hooks";
import { Button } from "../../ui/icon.tsx";
import { announce, attempt, complain } from "../notices.ts";
import { confirmed } from "../parts/dialog.tsx";
import { useAnswer } from "../parts/reading.ts";
import { flush } from "../session.ts";
import { figure, say } from "../words.ts";
import type { Account } from "./account.ts";
import { cloud } from "./config.ts";

let account: Promise<Account> | undefined;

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

function Connected({ project: { url, key } }: { project: { url: string; key: string } }) {
  account ??= import("./account.ts").then(({ Account }) => new Account(url, key));
  const loading = account;
  const [isBusy, setBusy] = useState(false);
  const [done, setDone] = useState(0);
  const session = useAnswer(async () => ({ email: await (await loading).email() }), [done]);

  async function run(action: (account: Account) => Promise<unknown>) {
    setBusy(true);
    await attempt(async () => action(await loading));
    setBusy(false);
    setDone((done) => done + 1);
  }

  function enter(event: SubmitEvent) {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const [email, password] = [String(form.get("email")), String(form.get("password"))];
    run(async (account) => {
      if (event.submitter?.getAttribute("name") !== "up") await account.signIn(email, password);
      else if (!(await account.signUp(email, password)))
        return announce(say("confirmEmail", { email }));
      announce(say("signedIn", { email }));
    });
  }

  async function upload(account: Account) {
    await flush();
    const { sent, same, newer } = await account.upload();
    const news = say("uploaded", { sent: figure(sent), same: figure(same) });
    if (newer.length > 0) complain(say("cloudNewer", { names: newer.join(", ") }), news);
    else announce(news);
  }

  async function merge(account: Account) {
    await flush();
    const { added, same, damaged } = await account.merge();
    const news = say("merged", { added: figure(added), same: figure(same) });
    if (damaged.length > 0) complain(say("cloudDamaged", { names: damaged.join(", ") }), news);
    else announce(news);
  }

  async function deleteCopies(account: Account) {
    if (!(await confirmed(say("deleteCopies"), <p>{say("deleteCopiesAbout")}</p>, say("delete"))))
      return;
    await account.deleteCopies();
    announce(say("copiesDeleted"));
  }

  async function signOut(account: Account) {
    await account.signOut();
    announce(say("signedOut"));
  }

  return (
    <>
      <p class="hint">{say("cloudAbout")}</p>
      {session?.email && (
        <>
          <p>{say("signedIn", { email: session.email })}</p>
          <div class="tools" aria-busy={isBusy}>
            <Button
              icon={CloudUpload}
              label={say("upload")}
              kind="primary"
              disabled={isBusy}
              onClick={() => run(upload)}
            />
            <Button
              icon={CloudDownload}
              label={say("mergeFromAccount")}
              disabled={isBusy}
              onClick={() => run(merge)}
            />
            <Button
              icon={Trash2}
              label={say("deleteCopies")}
              disabled={isBusy}
              onClick={() => run(deleteCopies)}
            />
            <Button
              icon={LogOut}
              label={say("signOut")}
              disabled={isBusy}
              onClick={() => run(signOut)}
            />
          </div>
        </>
      )}
      {session && !session.email && (
        <form onSubmit={enter}>
          <div class="fields">
            <label class="field">
              {say("email")}
              <input name="email" type="email" autocomplete="username" required />
            </label>
            <label class="field">
              {say("password")}
              <input name="password" type="password" autocomplete="current-password" required />
            </label>
          </div>
          <div class="tools">
            <button type="submit" class="button primary" disabled={isBusy}>
              {say("signIn")}
            </button>
            <button type="submit" name="up" class="button" disabled={isBusy}>
              {say("signUp")}
            </button>
          </div>
        </form>
      )}
    </>
  );
}
