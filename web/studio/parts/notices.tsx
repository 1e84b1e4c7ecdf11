// Tells the designer what came of an action.

import { signal } from "@preact/signals";
import { X } from "lucide";
import type { Refusal } from "../../generated/types/studio/Refusal.ts";
import { Button } from "../../world/parts/icon.tsx";
import { refusalOf } from "../refused.ts";
import { language, say } from "../words.ts";

const SHOWN_MS = 5000;

const news = signal("");
const trouble = signal<{ refusal: Refusal; file: string | undefined }>();
let timer: ReturnType<typeof setTimeout>;

export function announce(text: string): void {
  news.value = text;
  clearTimeout(timer);
  timer = setTimeout(() => (news.value = ""), SHOWN_MS);
}

/** Shows why `work` failed, naming the file that it was about. */
export async function attempt(work: () => Promise<unknown>, file?: string): Promise<void> {
  trouble.value = undefined;
  try {
    await work();
  } catch (error) {
    trouble.value = { refusal: refusalOf(error), file };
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
  const { refusal, file } = trouble.value ?? {};
  return (
    <div class="notices">
      <p role="status">{news.value}</p>
      {refusal && (
        <div role="alert">
          <p>
            {file && <b>{say("cannotUse", { file })} </b>}
            <Reason refusal={refusal} />
          </p>
          <Button
            icon={X}
            label={say("dismiss")}
            bare
            onClick={() => (trouble.value = undefined)}
          />
        </div>
      )}
    </div>
  );
}
