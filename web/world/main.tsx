// Starts the game master's app.

import "./style/index.css";
import { effect, signal, untracked } from "@preact/signals";
import { render } from "preact";
import { preventDoublePresses } from "../ui/double-press.ts";
import { followedLink } from "./cloud/email-link.ts";
import { untilIdle } from "./engine/client.ts";
import { announce, attempt, complain } from "./notices.ts";
import { address, redirect, route } from "./route.ts";
import { card, forPlayers, open, overview } from "./session.ts";
import { App } from "./shell/app.tsx";
import { listenForShortcuts } from "./shell/topbar.tsx";
import { migrate } from "./store/legacy.ts";
import { refresh } from "./store/library.ts";
import { settings } from "./store/settings.ts";
import { emptyOldBin } from "./store/snapshots.ts";
import { loadUserFiles } from "./store/user-files.ts";
import { registerServiceWorker } from "./updates.ts";
import { say } from "./words.ts";

const light = matchMedia("(prefers-color-scheme: light)");
const systemIsLight = signal(light.matches);
light.addEventListener("change", ({ matches }) => {
  systemIsLight.value = matches;
});

effect(() => {
  const { theme } = settings.value;
  const root = document.documentElement;
  root.dataset.theme =
    theme === "light" || (theme === "system" && systemIsLight.value) ? "light" : "dark";
  document
    .querySelector("meta[name=theme-color]")
    ?.setAttribute("content", getComputedStyle(root).getPropertyValue("--sand"));
});

effect(() => {
  const name = forPlayers.value ? overview.value?.name : card.value?.name;
  document.title = name ? `${name} · WorldForge` : "WorldForge";
});

/** Opens the cloud settings after an e-mail's link was followed, but not in Player view. */
function answerEmailLink(): void {
  const kind = followedLink.value;
  if (!kind || forPlayers.value) return;
  untracked(() => {
    followedLink.value = null;
    redirect(address("settings", "data"));
    if (kind === "failed") complain(say("linkFailed"));
    else announce(say(kind === "recovery" ? "choosePassword" : "emailConfirmed"));
  });
}

async function start(): Promise<void> {
  effect(answerEmailLink);
  await attempt(async () => {
    await refresh();
    const count = await migrate();
    if (count > 0) announce(say("migrated", { count }));
  }, say("cannotStart"));
  preventDoublePresses(untilIdle);
  listenForShortcuts();
  render(<App />, document.getElementById("app") as HTMLElement);
  await attempt(() => loadUserFiles().then(emptyOldBin), say("cannotStart"));
  // The settings rename and export the open world. If it is damaged, its own page says so.
  if (route.value[0] === "settings" && !card.value)
    await open(settings.value.lastWorld).catch(() => {});
  // Without a service worker the app still works, though not offline.
  await registerServiceWorker().catch(() => {});
}

start();
