// One lineage: its versions in order, and the chosen one to play beside its record.

import type { Version } from "../generated/types/evolve/Version.ts";
import type { Heading } from "../generated/types/studio/Heading.ts";
import { pageOf, useStored } from "./api.ts";
import { Making } from "./making.tsx";
import { Changes, Proof, Reward } from "./record.tsx";

function added({ mechanics, plan, parent, authorship }: Version): string {
  if (authorship?.standing === "fallback") return "Fallback";
  if (!parent) return "Base game";
  const titles = mechanics.filter((it) => plan.add.includes(it.name)).map((it) => it.title);
  return titles.join(", ");
}

/** Says where a branch starts. */
function origin({ parent, number }: Version, versions: Version[]): string {
  const from = versions.find((it) => it.id === parent)?.number;
  return from && from !== number - 1 ? `, from ${from}` : "";
}

export function Lineage({ heading, number }: { heading: Heading; number: number }) {
  const loaded = useStored<Version[]>(`lineages/${encodeURIComponent(heading.id)}`);
  if (!loaded) return null;
  if ("fault" in loaded) return <p role="alert">{loaded.fault}</p>;
  const versions = loaded.value;
  const version = versions.find((it) => it.number === number) ?? versions.at(-1);
  if (!version) return null;
  const parent = versions.find((it) => it.id === version.parent);
  return (
    <div class="lineage">
      <nav aria-label="Versions">
        {versions.map((it) => (
          <a
            key={it.id}
            class="card"
            href={`#${heading.id}/${it.number}`}
            aria-current={it === version}
          >
            <small>
              Version {it.number}
              {origin(it, versions)} · {it.reward.toFixed(2)}
            </small>
            <b>{added(it)}</b>
          </a>
        ))}
      </nav>
      <div class="cabinet">
        <iframe
          key={version.id}
          title={`${heading.title}, version ${version.number}`}
          src={pageOf(version.id)}
          sandbox="allow-scripts"
          class={version.authorship?.format}
        />
        <a class="button" href={pageOf(version.id)} download={`${version.id}.html`}>
          Download as one HTML file
        </a>
      </div>
      <div class="record">
        <Changes version={version} parent={parent} />
        <Proof version={version} />
        <Reward version={version} />
        {version.authorship && <Making authorship={version.authorship} />}
        <details class="card">
          <summary>
            {version.authorship?.format === "html" ? "Source" : "Rules file"} (seed {heading.seed})
          </summary>
          <pre>{version.source}</pre>
        </details>
      </div>
    </div>
  );
}
