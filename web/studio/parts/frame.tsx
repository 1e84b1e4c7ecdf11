// A game in a sandboxed frame, which has no origin, no network and no reach into the studio.

import { useEffect, useMemo } from "preact/hooks";
import type { Version } from "../../generated/types/evolve/Version.ts";
import { backend } from "../backends/current.ts";
import { engine } from "../engine/client.ts";
import { refuse } from "../refusal.ts";
import { language, say } from "../words.ts";
import { useLoaded } from "./loading.ts";
import { Fault } from "./notices.tsx";
import { withArmsAddress } from "./play-in-arms.tsx";

/** A request to see the bot use a mechanic. Each new one plays it again. */
export type Watch = { mechanic: string };

const templates = new Map<string, string>();

/** The page that these rules are written into, with nothing in it yet. */
export async function templateFor(source: string): Promise<string> {
  return templateNamed(await (await engine).templateName(source));
}

export async function templateNamed(name: string): Promise<string> {
  const known = templates.get(name);
  if (known) return known;
  const response = await fetch(name).catch(() => undefined);
  if (!response?.ok) throw new Error(say("noAnswer"));
  const template = withArmsAddress(await response.text());
  templates.set(name, template);
  return template;
}

export function isFreeForm(version: Version): boolean {
  return version.authorship?.format === "html";
}

/** A script's tag, an import or an import map's entry that names another site. */
const REMOTE_SCRIPT = /(<script[^>]*\ssrc=|\bfrom|"imports"[^}]*:)\s*["']?(https?:)?\/\/\w/;

/** A free-form game as it goes into a frame. */
export async function sandboxed(source: string): Promise<string> {
  const onServer = backend.peek()?.sandboxed;
  if (onServer) return onServer(source);
  if (REMOTE_SCRIPT.test(source)) throw refuse("needs_model", say("libraryNeedsBinary"));
  return (await engine).sandboxed(source);
}

/** The one file that plays a version. */
export async function pageOf(version: Version): Promise<string> {
  return (await engine).page(await templateFor(version.source), version);
}

/**
 * Frames our own player only. A blob address has the studio's origin if it is opened outside the
 * frame, so a free-form game must never get one.
 */
export function Player({ html, title, watch }: { html: string; title: string; watch?: Watch }) {
  const code = language.value;
  const url = useMemo(
    () => URL.createObjectURL(new Blob([html], { type: "text/html" })),
    [html, watch, code],
  );
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  const options = `framed&lang=${code}${watch ? `&watch=${watch.mechanic}` : ""}`;
  return <iframe key={url} title={title} src={`${url}#${options}`} sandbox="allow-scripts" />;
}

export function Loading() {
  return <p class="loading">{say("loadingGame")}</p>;
}

export function Game({
  version,
  title,
  watch,
}: {
  version: Version;
  title: string;
  watch?: Watch;
}) {
  const {
    value: html,
    refusal,
    isFresh,
  } = useLoaded(
    async () => (isFreeForm(version) ? sandboxed(version.source) : pageOf(version)),
    [version.id, version.source],
  );
  if (isFresh && refusal) return <Fault refusal={refusal} />;
  if (!isFresh || !html) return <Loading />;
  if (!isFreeForm(version)) return <Player html={html} title={title} watch={watch} />;
  return (
    <iframe key={version.id} class="free" title={title} srcdoc={html} sandbox="allow-scripts" />
  );
}

/** The style that gives a screen its game's shape. */
export function aspectStyle(size: [number, number] | null | undefined) {
  return size ? { "--ratio": size[0] / size[1] } : {};
}
