// The validator's report on an uploaded HTML game.

import { useEffect, useRef } from "preact/hooks";
import type { PageFinding } from "../../generated/types/studio/PageFinding.ts";
import type { PageReport } from "../../generated/types/studio/PageReport.ts";
import { say } from "../words.ts";

interface ReportProps {
  file: string;
  /** Absent while it is being checked. */
  inspection?: PageReport;
}

export function Findings({ findings }: { findings: PageFinding[] }) {
  return (
    <ul>
      {findings.map(({ is_fault, line, message, hint }) => (
        <li key={`${line}${message}`}>
          <span class={`chip ${is_fault ? "bad" : ""}`}>{say(is_fault ? "fault" : "note")}</span>
          <p>
            {line && <b>{say("line", { line })}: </b>}
            <span lang="en">{message}</span>
            <small lang="en">{hint}</small>
          </p>
        </li>
      ))}
    </ul>
  );
}

export function Report({ file, inspection }: ReportProps) {
  const card = useRef<HTMLElement>(null);
  useEffect(() => void card.current?.scrollIntoView({ block: "nearest" }), [inspection]);
  const count = inspection?.findings.filter((it) => it.is_fault).length ?? 0;
  const verdict = count
    ? say("faults", { count })
    : say(inspection?.played ? "works" : "readsWell");
  return (
    <section class="card report" aria-labelledby="report" ref={card}>
      <h2 id="report">{say("reportOn", { file })}</h2>
      <p role="status" class={inspection ? "" : "working"}>
        <b>{inspection ? verdict : say("checking")}</b>{" "}
        {inspection && !inspection.played && say("onlyRead")}
      </p>
      <Findings findings={inspection?.findings ?? []} />
      <div class="pictures">
        {inspection?.pictures.map(([name, data]) => (
          <img key={name} src={data} alt={say("screenshot", { name })} />
        ))}
      </div>
    </section>
  );
}
