// The form that starts a lineage from a prompt, a base game or a file.

import { FolderOpen, Sprout, X } from "lucide";
import { useState } from "preact/hooks";
import type { Format } from "../../generated/types/evolve/Format.ts";
import type { Pace } from "../../generated/types/evolve/Pace.ts";
import type { PageReport } from "../../generated/types/studio/PageReport.ts";
import { Button, FileButton, Icon } from "../../ui/icon.tsx";
import type { Backend } from "../backends/backend.ts";
import { engine } from "../engine/client.ts";
import { recognise } from "../parts/files.ts";
import { useLoaded } from "../parts/loading.ts";
import { announce, attempt, Reason } from "../parts/notices.tsx";
import { refuse } from "../refusal.ts";
import { address, go } from "../route.ts";
import { say } from "../words.ts";
import { type Author, AuthorList, authorFor, ChatOffer, nameOf } from "./author.tsx";
import { Bases, Interpretation } from "./bases.tsx";
import { Report } from "./report.tsx";

const TYPING_MS = 250;

/** The game to start from. `file` is its name if it was uploaded. */
type Base = { source: string; format: Format; file?: string };

export function freshSeed(): string {
  return String(Math.floor(Math.random() * 1e9));
}

export function StartForm({ backend }: { backend: Backend }) {
  const [prompt, setPrompt] = useState("");
  const [base, setBase] = useState<Base>();
  const [chosen, setChosen] = useState<Author | null>(null);
  const [report, setReport] = useState<{ file: string; inspection?: PageReport }>();
  const [isStarting, setStarting] = useState(false);
  const author = authorFor(backend, chosen, base?.format);
  const writtenIn = author?.format ?? null;
  const isBlank = !prompt.trim() && !base;

  const {
    value: reading,
    refusal,
    isFresh,
  } = useLoaded(
    async () =>
      isBlank || writtenIn ? null : (await engine).interpret(prompt, base?.source ?? null),
    [prompt, base, writtenIn],
    TYPING_MS,
  );

  async function open(file: File) {
    const upload = await recognise(file);
    setReport(undefined);
    if (upload.is === "lineage") return go(address(await backend.importLineage(upload.text)));
    if (upload.is === "archive") {
      return announce(say("merged", await backend.merge(file.name, upload.text)));
    }
    if (upload.is === "rules" || backend.reply) {
      setBase({ source: upload.source, format: upload.is, file: file.name });
    }
    if (upload.is === "rules") return;
    if (!backend.inspect) throw refuse("needs_model", say("htmlNeedsBinary"));
    setReport({ file: file.name });
    const inspection = await backend.inspect(upload.source).catch((error: unknown) => {
      setReport(undefined);
      throw error;
    });
    setReport({ file: file.name, inspection });
  }

  async function start(form: FormData) {
    if (isBlank) throw refuse("bad_order", say("blankStart"));
    const id = await backend.start({
      prompt: prompt.trim(),
      source: base?.source ?? null,
      seed: String(form.get("seed")).trim() || freshSeed(),
      generations: Number(form.get("generations")),
      pace: (form.get("pace") ?? "full") as Pace,
      choosing: form.has("choosing"),
      written_in: writtenIn,
      pasted: author?.pasted ?? false,
    });
    go(address(id));
  }

  return (
    <>
      <form
        class="card start"
        onSubmit={async (event) => {
          event.preventDefault();
          const form = new FormData(event.currentTarget);
          setStarting(true);
          await attempt(() => start(form));
          setStarting(false);
        }}
      >
        <div class="idea">
          <h1>{say("headline")}</h1>
          <p class="aside">{say("pitch")}</p>
          <div class="ask">
            <input
              aria-label={say("prompt")}
              placeholder={say("promptExample")}
              value={prompt}
              autocomplete="off"
              onInput={({ currentTarget }) => setPrompt(currentTarget.value)}
            />
            <button type="submit" class="button primary" disabled={isStarting}>
              <Icon of={Sprout} /> {say("evolve")}
            </button>
          </div>
          <div class="reading" aria-live="polite">
            {author ? (
              <p>
                {say(`writes.${base ? "from" : author.format}`, { model: nameOf(backend, author) })}{" "}
                {author.pasted && say("writes.pasted")}
              </p>
            ) : refusal && isFresh ? (
              <p>
                <Reason refusal={refusal} />{" "}
                {refusal.cause === "no_such_game" && backend.reply && say("orUseChat")}
              </p>
            ) : reading ? (
              <Interpretation reading={reading} />
            ) : (
              <p class="aside">{say("promptHelp")}</p>
            )}
          </div>
          <div class="options">
            <label>
              {say("versionsWanted")}
              <input name="generations" type="number" min={1} max={50} defaultValue="4" required />
            </label>
            {!writtenIn && (
              <label>
                {say("search")}
                <select name="pace">
                  <option value="quick">{say("pace.quick")}</option>
                  <option value="full">{say("pace.full")}</option>
                </select>
              </label>
            )}
            <label>
              {say("seed")}
              <input
                name="seed"
                inputMode="numeric"
                pattern="\s*\d*\s*"
                placeholder={say("anySeed")}
              />
            </label>
            {backend.reply && (
              <AuthorList {...{ backend, author }} given={base?.format} onChoose={setChosen} />
            )}
            <label class="tick">
              <input name="choosing" type="checkbox" />{" "}
              {say(author ? "letMeChoosePlans" : "letMeChoose")}
            </label>
          </div>
          {backend.reply && <ChatOffer author={author} onChoose={setChosen} />}
        </div>
        <div class="origins">
          <Bases
            chosen={base?.source}
            onChoose={(source) => setBase(source ? { source, format: "rules" } : undefined)}
          />
          <div class="upload">
            <FileButton
              icon={FolderOpen}
              label={say("openFile")}
              accept=".rules,.html,.htm,.json,.txt"
              onFile={(file) => attempt(() => open(file), file.name)}
            />
            {base?.file ? (
              <Button icon={X} label={base.file} onClick={() => setBase(undefined)} />
            ) : (
              <small>{say("fileKinds")}</small>
            )}
          </div>
          {!backend.reply && (
            <small>
              {say("modelNeedsBinary")} <code>oddforge serve</code>
            </small>
          )}
        </div>
      </form>
      {report && <Report {...report} />}
    </>
  );
}
