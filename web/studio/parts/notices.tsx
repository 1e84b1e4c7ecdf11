// Tells the designer what came of an action.

import { X } from "lucide";
import type { Refusal } from "../../generated/types/studio/Refusal.ts";
import { Button } from "../../ui/icon.tsx";
import { complain, dismiss, problem, success } from "../../ui/notices.ts";
import { refusalOf } from "../refusal.ts";
import { language, say } from "../words.ts";

export { announce } from "../../ui/notices.ts";

let latestAttempt: Promise<unknown> = Promise.resolve();
/** The refusal in the error notice, if that is still showing. */
let shown: Refusal | undefined;

/** Shows why `work` failed, naming the file that it was about. */
export async function attempt(work: () => Promise<unknown>, file?: string): Promise<void> {
  dismiss();
  const working = (async () => work())();
  latestAttempt = working.catch(() => {});
  try {
    await working;
  } catch (error) {
    shown = refusalOf(error);
    complain(
      <>
        {file && <b>{say("cannotUse", { file })} </b>}
        <Reason refusal={shown} />
      </>,
    );
  }
}

/** Resolves once the action that a press is about to begin, if any, has been done or refused. */
export async function untilAttempted(): Promise<void> {
  // A press is seen before its handler has begun the action.
  const earlier = latestAttempt;
  await new Promise((next) => setTimeout(next));
  if (latestAttempt !== earlier) await latestAttempt;
}

/** Takes down the error notice if what it says is no longer so. */
export function withdraw(isOver: (refusal: Refusal) => boolean): void {
  if (shown && isOver(shown)) dismiss();
}

/**
 * The cause in the designer's language, then the engine's own account, which is in English. Two
 * accounts are written for a terminal, with flags and paths, and the studio has its own for those.
 */
export function Reason({ refusal: { cause, message } }: { refusal: Refusal }) {
  if (cause === "no_such_game") return <>{say("noMatch")}</>;
  if (cause === "missing") return <>{say("cause.missing")}</>;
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
