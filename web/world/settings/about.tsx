// Installing the app, who to write to, and the legal pages.

import { ArrowLeft, FileDown, MonitorDown } from "lucide";
import { Button, Icon } from "../../ui/icon.tsx";
import { cloud, contact, pix } from "../cloud/config.ts";
import { Markdown } from "../components/prose.tsx";
import { isHosted } from "../hosting.ts";
import { address } from "../route.ts";
import { forgetNotice } from "../store/consent.ts";
import { promptInstall } from "../updates.ts";
import { say, words } from "../words.ts";

const PAGES = ["terms", "privacy", "cookies", "security"] as const;
const FILES = import.meta.glob<string>("../../../content/world/*/*.md", {
  eager: true,
  query: "?raw",
  import: "default",
});

export function About() {
  return (
    <>
      <section class="card">
        <h2>{say("legal")}</h2>
        <ul class="tools">
          {PAGES.map((page) => (
            <li key={page}>
              <a class="button" href={address("settings", "about", page)}>
                {words.value.legal[page]}
              </a>
            </li>
          ))}
        </ul>
      </section>
      <section class="card">
        <h2>{say("takeItWithYou")}</h2>
        <p class="hint">{say(isHosted ? "installAbout" : "isOneFile")}</p>
        {isHosted && (
          <div class="tools">
            {promptInstall.value && (
              <Button
                icon={MonitorDown}
                label={say("install")}
                kind="primary"
                onClick={promptInstall.value}
              />
            )}
            <a class="button" href="worldforge.html" download>
              <Icon of={FileDown} /> {say("downloadOneFile")}
            </a>
          </div>
        )}
      </section>
      <section class="card">
        <h2>{say("contact")}</h2>
        <p>
          {contact ? (
            <a href={contact} rel="noopener noreferrer">
              {contact.replace(/^mailto:/i, "")}
            </a>
          ) : (
            say("contactIssues")
          )}
        </p>
        <p class="hint">{say("contactAbout")}</p>
      </section>
      {pix && (
        <section class="card">
          <h2>Pix</h2>
          <p>
            <code>{pix}</code>
          </p>
          <p class="hint">{say("pixAbout")}</p>
        </section>
      )}
      {isHosted && (
        <p class="hint">
          <a href="../">{say("partOfOddforge")}</a>
        </p>
      )}
    </>
  );
}

export function Legal({ page }: { page: string }) {
  const text = FILES[`../../../content/world/${words.value.code}/${page}.md`];
  if (!text) return <About />;
  const host = cloud && "url" in cloud ? cloud.url : "";
  return (
    <article class="card">
      <a class="back" href={address("settings", "about")}>
        <Icon of={ArrowLeft} /> {say("legal")}
      </a>
      <Markdown text={text} top={2} />
      {page === "privacy" && (
        <p class="aloud">{host ? say("cloudIsAt", { host }) : say("cloudIsOff")}</p>
      )}
      {page === "cookies" && <Button label={say("removeCookie")} onClick={forgetNotice} />}
    </article>
  );
}
