// A free-form game that is being recorded, with the time so far and the buttons that end it.

import { Square, X } from "lucide";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Version } from "../../generated/types/evolve/Version.ts";
import { Button } from "../../ui/icon.tsx";
import { Loading, sandboxed } from "../parts/frame.tsx";
import { useLoaded } from "../parts/loading.ts";
import { Fault } from "../parts/notices.tsx";
import { say } from "../words.ts";

const FRAMES_PER_SECOND = 60;
/** A longer run would slow every check that replays it. */
const MAX_SECONDS = 180;

/** As `html_check::Run`, which checks it. */
type Run = { run: 1; seed: 0; window: unknown; frames: number; inputs: unknown[] };

interface RecorderProps {
  version: Version;
  title: string;
  /** Is given the run as JSON, or null if it was discarded. */
  onEnd(run: string | null): void;
}

export function Recorder({ version, title, onEnd }: RecorderProps) {
  const { value: html, refusal } = useLoaded(
    async () => sandboxed((await import("./script.ts")).RECORDER + version.source),
    [version.source],
  );
  const [frame, run] = [useRef<HTMLIFrameElement>(null), useRef<Run>(undefined)];
  const [seconds, setSeconds] = useState<number>();
  const keep = () => onEnd(run.current ? JSON.stringify(run.current) : null);

  // A run has one size of window, so the frame keeps the size that it began with.
  useLayoutEffect(() => {
    const { current } = frame;
    if (!current) return;
    current.style.width = `${current.offsetWidth}px`;
    current.style.height = `${current.offsetHeight}px`;
    current.closest("figure")?.scrollIntoView({ block: "nearest" });
  }, [html]);

  useEffect(() => {
    function listen({ source, data }: MessageEvent) {
      if (source !== frame.current?.contentWindow) return;
      if (data?.recorder === "began") {
        // A game that loads itself again has lost its clock, so its run ends there.
        if (run.current) return keep();
        run.current = { run: 1, seed: 0, window: data.window, frames: 0, inputs: [] };
        frame.current.focus();
      }
      if (data?.recorder !== "played" || !run.current) return;
      run.current.frames = data.frames;
      run.current.inputs.push(...data.inputs);
      setSeconds(Math.floor(data.frames / FRAMES_PER_SECOND));
      if (data.frames >= MAX_SECONDS * FRAMES_PER_SECOND) keep();
    }
    addEventListener("message", listen);
    return () => removeEventListener("message", listen);
  }, []);

  return (
    <figure class="wide recording">
      <figcaption>
        <span role="timer">
          {say("recordingFor", { seconds: seconds ?? 0, most: MAX_SECONDS })}
        </span>
        <Button icon={X} label={say("discardRun")} shy onClick={() => onEnd(null)} />
        <Button
          icon={Square}
          label={say("stopRecording")}
          kind="primary"
          disabled={seconds === undefined}
          onClick={keep}
        />
      </figcaption>
      <div class="screen">
        {refusal ? (
          <Fault refusal={refusal} />
        ) : html ? (
          <iframe ref={frame} class="free" title={title} srcdoc={html} sandbox="allow-scripts" />
        ) : (
          <Loading />
        )}
      </div>
    </figure>
  );
}
