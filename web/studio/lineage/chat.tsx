// The prompt that waits for a pasted reply: copy it to a chat window, and paste the answer back.

import { Check, ClipboardPaste, Copy, Image, Send } from "lucide";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Agent } from "../../generated/types/studio/Agent.ts";
import type { WaitingPrompt } from "../../generated/types/studio/WaitingPrompt.ts";
import { Button } from "../../ui/icon.tsx";
import { attempt } from "../parts/notices.tsx";
import { refuse } from "../refusal.ts";
import { recall, remember } from "../remembered.ts";
import { figure, say } from "../words.ts";
import type { LineageContext } from "./context.ts";
import { followRun } from "./following.ts";
import { StageBar } from "./stage-bar.tsx";

const PHASES = ["plan", "build", "draw", "mend", "mark", "reflect"] as const;
const PHASE_OF: Record<Agent, (typeof PHASES)[number]> = {
  planner: "plan",
  skeleton: "build",
  features: "build",
  visuals: "draw",
  checker: "mend",
  tester: "mend",
  repair: "mend",
  refinement: "mend",
  evaluator: "mark",
  reflector: "reflect",
};

/** A version is mended only if it needs to be, so that phase shows only once it has come. */
function Progress({ prompt: { agent, answered } }: { prompt: WaitingPrompt }) {
  const met = [...answered, agent].map((it) => PHASE_OF[it]);
  const phases = PHASES.filter((it) => it !== "mend" || met.includes(it));
  return (
    <StageBar
      labels={phases.map((it) => say(`phase.${it}`))}
      reached={phases.indexOf(PHASE_OF[agent])}
    />
  );
}

async function copy(contents: string | Blob): Promise<void> {
  const type = typeof contents === "string" ? "text/plain" : contents.type;
  const item = new ClipboardItem({ [type]: new Blob([contents], { type }) });
  await navigator.clipboard.write([item]).catch(() => {
    throw new Error(say("cannotCopy"));
  });
}

function pngOf(base64: string): Blob {
  return new Blob([Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))], { type: "image/png" });
}

/** The reply that is in the box: what was typed for this prompt, or else the one that was refused. */
function useDraft(lineage: string, prompt: WaitingPrompt) {
  const [key, mark] = [`reply.${lineage}`, `${prompt.id}\0`];
  const [text, setText] = useState(() => {
    const kept = recall(key);
    return kept?.startsWith(mark) ? kept.slice(mark.length) : (prompt.discarded_reply ?? "");
  });
  function keep(text: string) {
    setText(text);
    remember(key, mark + text);
  }
  return { text, keep, forget: () => remember(key, null) };
}

interface StepsProps {
  context: LineageContext;
  prompt: WaitingPrompt;
  /** The reply has been taken, and the run is at work on it. */
  isAnswered: boolean;
  takesFocus: boolean;
}

function Steps({ context: { id, backend }, prompt, isAnswered, takesFocus }: StepsProps) {
  const [copied, setCopied] = useState<"prompt" | "correction" | "picture">();
  const draft = useDraft(id, prompt);
  const [copying, pasting] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const box = useRef<HTMLTextAreaElement>(null);
  const focusOn = (step: HTMLElement | null) =>
    step?.querySelector<HTMLElement>(".primary")?.focus({ preventScroll: true });
  useEffect(() => void (takesFocus && focusOn(copying.current)), []);

  const copier = (what: NonNullable<typeof copied>, contents: () => string | Blob) => ({
    label: say(copied === what ? "chat.copied" : `chat.copy.${what}`),
    icon: copied === what ? Check : what === "picture" ? Image : Copy,
    disabled: isAnswered,
    onClick: () =>
      attempt(async () => {
        await copy(contents());
        setCopied(what);
        if (what !== "prompt" || !prompt.picture) focusOn(pasting.current);
      }),
  });
  async function send(text: string) {
    followRun();
    await backend.reply?.(id, prompt.id, text);
    draft.forget();
  }
  async function pasteAndSend() {
    const text = await navigator.clipboard.readText().catch(() => {
      box.current?.focus();
      throw refuse("bad_order", say("cannotPaste"));
    });
    await send(text);
  }

  const { correction, picture } = prompt;
  const isTyped = draft.text.trim() !== "" && draft.text !== prompt.discarded_reply;
  return (
    <div class="steps" aria-busy={isAnswered}>
      <div ref={copying}>
        <h3>{say(correction ? "chat.sendCorrection" : "chat.sendPrompt")}</h3>
        <div class="actions">
          {correction && <Button kind="primary" {...copier("correction", () => correction)} />}
          <Button
            kind={correction ? undefined : "primary"}
            {...copier("prompt", () => prompt.text)}
          />
          {picture && <Button {...copier("picture", () => pngOf(picture))} />}
        </div>
        {picture && (
          <figure>
            <img src={`data:image/png;base64,${picture}`} alt={say("chat.pictureIs")} />
            <figcaption>
              <small>{say("chat.attach")}</small>
            </figcaption>
          </figure>
        )}
        <details>
          <summary>{say("chat.read", { letters: figure(prompt.text.length) })}</summary>
          <textarea readOnly lang="en" aria-label={say("chat.prompt")} value={prompt.text} />
        </details>
      </div>
      <div ref={pasting}>
        <h3>{say("chat.bringReply")}</h3>
        <div class="actions">
          <Button
            kind="primary"
            icon={isTyped ? Send : ClipboardPaste}
            label={say(isTyped ? "chat.send" : "chat.paste")}
            disabled={isAnswered}
            onClick={() => attempt(() => (isTyped ? send(draft.text) : pasteAndSend()))}
          />
          <small>{say("chat.useCopyButton")}</small>
        </div>
        <textarea
          ref={box}
          class={draft.text ? "filled" : ""}
          aria-label={say("chat.reply")}
          placeholder={say("chat.orHere")}
          spellcheck={false}
          readOnly={isAnswered}
          value={draft.text}
          onInput={({ currentTarget }) => draft.keep(currentTarget.value)}
        />
      </div>
    </div>
  );
}

export function Chat({ context }: { context: LineageContext }) {
  // The answered prompt stays while the run works, so that the page does not jump for each reply.
  const shown = useRef<WaitingPrompt>(undefined);
  const first = useRef(context.prompt?.id);
  const isWorking = context.prompt === undefined;
  shown.current = context.prompt ?? (isWorking ? shown.current : undefined);
  const prompt = shown.current;
  if (!prompt) return null;
  first.current ??= prompt.id;
  const { version, agent, answered, discarded } = prompt;
  const place = { number: version, wanted: context.overview.wanted, step: answered.length + 1 };
  const isPlaying = document.activeElement instanceof HTMLIFrameElement;
  return (
    <section class="card chat" aria-label={say("chat")}>
      <header>
        <div aria-live="polite">
          <p class="eyebrow">{say("chat.place", place)}</p>
          <h2>{say(`agent.${agent}`)}</h2>
          <p class="aside">{say(`agent.${agent}.does`)}</p>
        </div>
        <Progress prompt={prompt} />
      </header>
      {discarded && (
        <p class="refused" role="alert">
          <b>
            {say("chat.refused")} <span lang="en">{discarded}.</span>
          </b>{" "}
          {say("chat.nothingLost")}
        </p>
      )}
      <Steps
        key={prompt.id}
        {...{ context, prompt }}
        isAnswered={context.run !== undefined}
        takesFocus={prompt.id !== first.current && !isPlaying}
      />
    </section>
  );
}
