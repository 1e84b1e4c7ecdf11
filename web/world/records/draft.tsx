// "Expand this record": a language model's draft, asked for through Oddforge on this computer.

import { Send } from "lucide";
import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../ui/icon.tsx";
import { Dialog, showDialog } from "../components/dialog.tsx";
import { useAsync } from "../components/hooks.ts";
import { ask } from "../engine/client.ts";
import type { DraftPrompt, Sheet } from "../engine/types.ts";
import { isOnThisComputer } from "../hosting.ts";
import { errorMessage } from "../notices.ts";
import { announceEdit, edit } from "../session.ts";
import { say } from "../words.ts";
import "../style/import.css";

const ROUTE = "../api/world/draft";

interface Destination {
  model: string | null;
  host?: string;
}

/** Asks the local Oddforge server which model it uses. No other host is asked. */
async function destination(): Promise<Destination> {
  const answer = isOnThisComputer ? await fetch(ROUTE).catch(() => undefined) : undefined;
  return (answer?.ok && (await answer.json().catch(() => undefined))) || { model: null };
}

export function showDraft(sheet: Sheet): Promise<undefined> {
  return showDialog((close) => <Draft sheet={sheet} close={() => close()} />);
}

function Draft({ sheet: { list, id, entry }, close }: { sheet: Sheet; close(): void }) {
  const [wish, setWish] = useState("");
  const [asked, setAsked] = useState("");
  const [withSecrets, setSecrets] = useState(false);
  const [draft, setDraft] = useState<{ text: string; cut_off: boolean }>();
  const [fault, setFault] = useState("");
  const [isBusy, setBusy] = useState(false);
  const waiting = useRef<AbortController>(null);
  const to = useAsync(destination, []);
  const made = useAsync(async () => {
    const brief: DraftPrompt | string = await ask(
      "draftPrompt",
      list,
      id,
      withSecrets,
      asked,
    ).catch(errorMessage);
    return { brief, asked, withSecrets };
  }, [asked, withSecrets]);
  useEffect(() => () => waiting.current?.abort(), []);
  useEffect(() => {
    const timer = setTimeout(() => setAsked(wish), 300);
    return () => clearTimeout(timer);
  }, [wish]);
  const brief = typeof made?.brief === "object" ? made.brief : undefined;
  // Only what is on the screen is ever sent.
  const isShown = brief && made?.asked === wish && made.withSecrets === withSecrets;

  async function during(work: () => Promise<void>) {
    setBusy(true);
    setFault("");
    await work().catch((error) => setFault(errorMessage(error)));
    setBusy(false);
  }

  const send = () =>
    during(async () => {
      waiting.current = new AbortController();
      const answer = await fetch(ROUTE, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify(brief),
        signal: waiting.current.signal,
      });
      if (!answer.ok) throw new Error(say("draftFailed", { cause: await answer.text() }));
      setDraft(await answer.json());
    });

  const accept = (text: string) =>
    during(async () => {
      const notes = (await ask("sheet", list, id))?.marks.anotacoes ?? "";
      const anotacoes = `${notes}\n\n${text}`.trim();
      await edit({ op: "update", list, id, fields: { mestre: { anotacoes } } });
      announceEdit(say("draftKept"));
      close();
    });

  const problem = fault || (typeof made?.brief === "string" && made.brief);
  return (
    <Dialog title={`${say("expand")}: ${entry.title}`} kind="wide" onDismiss={close}>
      {to && !to.model && <p class="fault">{say("noModel")}</p>}
      {draft ? (
        <label class="field">
          {say(draft.cut_off ? "draftCutOff" : "draftLabel")}
          <textarea
            rows={10}
            value={draft.text}
            onInput={({ currentTarget }) => setDraft({ ...draft, text: currentTarget.value })}
          />
        </label>
      ) : (
        <>
          <label class="field">
            {say("draftWish")}
            <input value={wish} onInput={({ currentTarget }) => setWish(currentTarget.value)} />
          </label>
          <label class="check">
            <input
              type="checkbox"
              checked={withSecrets}
              onChange={({ currentTarget }) => setSecrets(currentTarget.checked)}
            />
            {say("draftSecrets")}
          </label>
          <h3>{say("draftWillSend")}</h3>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
          <pre class="brief" tabIndex={0}>
            {brief && `${brief.system}\n\n${brief.user}`}
          </pre>
        </>
      )}
      <footer>
        {problem && (
          <p role="alert" class="fault">
            {problem}
          </p>
        )}
        <p class="hint">
          {to?.model && say("draftGoesTo", { model: to.model, host: to.host ?? "" })}
        </p>
        <Button label={say(draft ? "discard" : "cancel")} kind="quiet" onClick={close} />
        {draft ? (
          <>
            <Button label={say("tryAgain")} onClick={() => setDraft(undefined)} />
            <Button
              label={say("draftAccept")}
              kind="primary"
              disabled={isBusy || !draft.text.trim()}
              onClick={() => accept(draft.text)}
            />
          </>
        ) : (
          <Button
            icon={Send}
            label={say(isBusy ? "draftWaiting" : "draftSend")}
            kind="primary"
            disabled={isBusy || !isShown || !to?.model}
            onClick={send}
          />
        )}
      </footer>
    </Dialog>
  );
}
