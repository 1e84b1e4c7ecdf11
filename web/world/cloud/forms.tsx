// The account's forms: signing in or up, and choosing a new password.

import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../../ui/icon.tsx";
import { announce } from "../notices.ts";
import { say } from "../words.ts";
import type { Account } from "./account.ts";
import { claimsOf } from "./config.ts";
import { type Recovery, setRecovery } from "./email-link.ts";

/** Runs an action with the controls disabled, and shows its error if it has one. */
export type Run = (action: (account: Account) => Promise<unknown>) => Promise<void>;

interface FormProps {
  run: Run;
  isBusy: boolean;
}

function passwordIn(event: SubmitEvent): string {
  return String(new FormData(event.currentTarget as HTMLFormElement).get("password"));
}

export function SignIn({ run, isBusy }: FormProps) {
  const address = useRef<HTMLInputElement>(null);

  function enter(event: SubmitEvent) {
    event.preventDefault();
    const [email, password] = [address.current?.value ?? "", passwordIn(event)];
    run(async (account) => {
      if (event.submitter?.getAttribute("name") !== "up") await account.signIn(email, password);
      else if (!(await account.signUp(email, password)))
        return announce(say("confirmEmail", { email }));
      announce(say("signedIn", { email }));
    });
  }

  function askForLink() {
    if (!address.current?.reportValidity()) return;
    const email = address.current.value;
    run(async (account) => {
      await account.sendRecoveryLink(email);
      announce(say("recoverySent", { email }));
    });
  }

  return (
    <form onSubmit={enter}>
      <div class="fields">
        <label class="field">
          {say("email")}
          <input ref={address} name="email" type="email" autocomplete="username" required />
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
        <Button label={say("forgotPassword")} kind="quiet" disabled={isBusy} onClick={askForLink} />
      </div>
    </form>
  );
}

/** Shows the link's e-mail address, because saving signs this browser in to that account. */
export function NewPassword({ link, run, isBusy }: FormProps & { link: Recovery }) {
  const email = String(claimsOf(link.access_token).email ?? "");
  const box = useRef<HTMLInputElement>(null);
  // The microtask runs after the frame has scrolled a new screen to its top.
  useLayoutEffect(() => queueMicrotask(() => box.current?.focus()), []);

  function save(event: SubmitEvent) {
    event.preventDefault();
    const password = passwordIn(event);
    run(async (account) => {
      await account.recover(link, password);
      announce(`${say("passwordChanged")} ${say("signedIn", { email })}`);
    });
  }

  return (
    <form onSubmit={save}>
      <div class="fields">
        <label class="field">
          {say("email")}
          <input name="email" type="email" autocomplete="username" value={email} readOnly />
        </label>
        <label class="field">
          {say("newPassword")}
          <input ref={box} name="password" type="password" autocomplete="new-password" required />
        </label>
      </div>
      <div class="tools">
        <button type="submit" class="button primary" disabled={isBusy}>
          {say("savePassword")}
        </button>
        <Button
          label={say("cancel")}
          kind="quiet"
          disabled={isBusy}
          onClick={() => setRecovery(null)}
        />
      </div>
    </form>
  );
}
