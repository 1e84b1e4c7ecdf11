// The optional account and its copies. The client is fetched only where the host has set one up.

import { CloudDownload, CloudUpload, LogOut, Trash2 } from "lucide";
import { useState } from "preact/hooks";
import { Button } from "../../ui/icon.tsx";
import { useAsync } from "../components/hooks.ts";
import { attempt } from "../notices.ts";
import { say } from "../words.ts";
import type { Account } from "./account.ts";
import { deleteCopies, merge, signOut, upload } from "./actions.tsx";
import { cloud } from "./config.ts";
import { recovery } from "./email-link.ts";
import { NewPassword, type Run, SignIn } from "./forms.tsx";

let loading: Promise<Account> | undefined;

export function CloudPanel() {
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

const ACTIONS = [
  [CloudUpload, "upload", upload],
  [CloudDownload, "mergeFromAccount", merge],
  [Trash2, "deleteCopies", deleteCopies],
  [LogOut, "signOut", signOut],
] as const;

function Connected({ project: { url, key } }: { project: { url: string; key: string } }) {
  loading ??= import("./account.ts").then(({ Account }) => new Account(url, key));
  const account = useAsync(async () => loading, []);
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
