// The campaign's story: the recap to read aloud, and the whole chronicle.

import { Download } from "lucide";
import type { Chronicle } from "../../generated/types/world/Chronicle.ts";
import { Button } from "../../ui/icon.tsx";
import { useWorld } from "../components/hooks.ts";
import { download, fileName } from "../download.ts";
import { ask } from "../engine/client.ts";
import { forPlayers } from "../session.ts";
import { say } from "../words.ts";

function markdown({ title, subtitle, chapters }: Chronicle): string {
  const blocks = chapters.flatMap(({ heading, paragraphs }) => [
    `## ${heading}`,
    ...paragraphs.map(({ date, text }) => (date ? `${date}. ${text}` : text)),
  ]);
  return `${[`# ${title}`, subtitle, ...blocks].join("\n\n")}\n`;
}

export function ChronicleScreen() {
  const recap = useWorld(() => ask("recap"));
  const chronicle = useWorld(() => ask("chronicle"));
  if (!recap || !chronicle) return null;
  return (
    <div class="page narrow chronicle">
      <header class="heading">
        <h1>{say("chronicle")}</h1>
        {chronicle.chapters.length > 0 && (
          <div class="tools">
            <Button
              icon={Download}
              label={say("chronicleDownload")}
              onClick={() => download(fileName(chronicle.title, ".md"), markdown(chronicle))}
            />
          </div>
        )}
      </header>
      <section class="card" aria-label={say("previously")}>
        <h2>{say("previously")}</h2>
        {!forPlayers.value && <p class="hint">{say("previouslyAbout")}</p>}
        {recap.map((paragraph, index) => (
          <p key={index} class="aloud">
            {paragraph}
          </p>
        ))}
      </section>
      {chronicle.chapters.length === 0 && <p class="hint">{say("chronicleEmpty")}</p>}
      {chronicle.chapters.length > 0 && !forPlayers.value && (
        <p class="hint">
          {chronicle.subtitle} {say("chronicleSecret")}
        </p>
      )}
      {chronicle.chapters.map(({ heading, paragraphs }, index) => (
        <section key={index} class="card chapter">
          <h2>{heading}</h2>
          {paragraphs.map(({ date, text }, index) => (
            <p key={index}>
              {date && <small>{date}</small>}
              {text}
            </p>
          ))}
        </section>
      ))}
    </div>
  );
}
