// Tells the designer what came of an action.

import { X } from "lucide";
import type { Refusal } from "../../generated/types/studio/Refusal.ts";
import { Button } from "../../ui/icon.tsx";
import { complain, dismiss, problem, success } from "../../ui/notices.ts";
import { refusalOf } from "../refusal.ts";
import { language, say } from "../words.ts";

export { announce } from "../../ui/notices.ts";

/** Shows why `work` failed, naming the file that it was about. */
export async function attempt(work: () => Promise<unknown>, file?: string): Promise<void> {
  dismiss();
  try {
    await work();
  } catch (error) {
    complain(
      <>
        {file && <b>{say("cannotUse", { file })} </b>}
        <Reason refusal={refusalOf(error)} />
      </>,
    );
  }
}

/** The cause in the designer's language, then the engine's own account, which is in English. */
export function Reason({ refusal: { cause, message } }: { refusal: Refusal }) {
  return (
    <>
      {language.value !== "en" && <b>{say(`cause.${cause}`)} </b>}
      <span lang="en">{message.charAt(0).toUpperCase() + message.slice(1)}</span>
    </>
  );
}

export function Fault({ refusal }: { refusal: Refusal }) {
  return (
    <p class="fault" role="alert">
      <Reason refusal={refusal} />
    </p>
  );
}

export function Notices() {
  return (
    <div class="notices">
      <p role="status">{success.value?.text}</p>
      {problem.value && (
        <div role="alert">
          <p>{problem.value}</p>
          <Button icon={X} label={say("dismiss")} bare onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
