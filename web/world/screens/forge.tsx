// The first screen, and the form for a new world.

import { Dices, Hammer, Upload } from "lucide";
import { useState } from "preact/hooks";
import { Button, FileButton, Icon } from "../../ui/icon.tsx";
import { ask } from "../engine/client.ts";
import type { Counts, Language } from "../engine/types.ts";
import { attempt } from "../notices.ts";
import { useAnswer } from "../parts/reading.ts";
import { address, go } from "../route.ts";
import { forge, within } from "../session.ts";
import { cards } from "../store/library.ts";
import { prefer, settings } from "../store/settings.ts";
import { askToPersist, importFile } from "../transfer.tsx";
import { figure, LANGUAGES, say, words } from "../words.ts";
import { finish, forging } from "./forging.tsx";

const COUNTS = ["kingdoms", "cities", "npcs", "quests", "events"] as const;
/** The engine takes no larger number, and has far smaller limits of its own. */
const LARGEST_COUNT = 999_999_999;

function newSeed(): string {
  return String(crypto.getRandomValues(new Uint32Array(1))[0]).slice(-7);
}

export function ForgeScreen() {
  const usual = useAnswer(() => ask("usualCounts"), []);
  const [typed, setTyped] = useState<Partial<Record<keyof Counts, string>>>({});
  const [seed, setSeed] = useState("");
  const [isBlank, setBlank] = useState(false);
  const [isBusy, setBusy] = useState(false);
  const isFirst = cards.value.length === 0;
  const count = (key: keyof Counts) => Number(typed[key] || (usual?.[key] ?? 0));
  const cities = count("kingdoms") * count("cities");

  async function submit(event: Event) {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    // A browser asks only in answer to a click.
    if (settings.value.notify && "Notification" in window) Notification.requestPermission();
    askToPersist();
    setBusy(true);
    await attempt(async () => {
      const given = COUNTS.filter((key) => typed[key] && !isBlank).map((key) => [key, count(key)]);
      await forge({
        seed: seed.trim() || newSeed(),
        counts: Object.fromEntries(given),
        language: String(form.get("language")) as Language,
        forged_at: `${new Date().toISOString().slice(0, 19)}+00:00`,
        name: String(form.get("name")).trim(),
        blank: isBlank,
      });
      forging.value = settings.value.forgeScreen && !isBlank;
      go(within());
      if (!forging.value) finish();
    }, say("cannotForge"));
    setBusy(false);
  }

  return (
    <div class="page forge">
      <header class="intro">
        <p class="eyebrow">{isFirst ? "WorldForge" : say("newWorld")}</p>
        <h1>{say("forgeTitle")}</h1>
        <p class="lead">{say("forgeAbout")}</p>
        {isFirst && (
          <ul class="languages">
            {LANGUAGES.map(({ code, name }) => (
              <li key={code} lang={code}>
                <Button
                  label={name}
                  kind="quiet"
                  pressed={code === words.value.code}
                  onClick={() => prefer({ language: code })}
                />
              </li>
            ))}
          </ul>
        )}
      </header>
      <form class="card" onSubmit={submit}>
        <div class="segments" role="radiogroup" aria-label={say("worldKind")}>
          {[false, true].map((blank) => (
            <label key={String(blank)}>
              <input
                type="radio"
                name="kind"
                checked={blank === isBlank}
                onChange={() => setBlank(blank)}
              />
              {say(blank ? "blankWorld" : "peopledWorld")}
            </label>
          ))}
        </div>
        <div class="fields">
          <label class="field wide">
            {say("worldName")}
            <input name="name" placeholder={say("nameInvented")} />
          </label>
          <div class="field">
            <label for="seed">{say("seed")}</label>
            <div class="joined">
              <input
                id="seed"
                inputMode="numeric"
                placeholder={say("seedRandom")}
                value={seed}
                onInput={({ currentTarget }) => setSeed(currentTarget.value)}
              />
              <Button
                icon={Dices}
                label={say("rollSeed")}
                bare
                onClick={() => setSeed(newSeed())}
              />
            </div>
          </div>
          <label class="field">
            {say("proseLanguage")}
            <select name="language" key={words.value.code}>
              {LANGUAGES.map(({ code, name }) => (
                <option key={code} value={code} selected={code === words.value.code}>
                  {name}
                </option>
              ))}
            </select>
          </label>
        </div>
        {!isBlank && (
          <div class="fields small">
            {COUNTS.map((key) => (
              <label key={key} class="field">
                {words.value.counts[key]}
                <input
                  type="number"
                  min={0}
                  max={LARGEST_COUNT}
                  value={typed[key] ?? usual?.[key] ?? ""}
                  placeholder={String(usual?.[key] ?? "")}
                  onInput={({ currentTarget }) =>
                    setTyped({ ...typed, [key]: currentTarget.value })
                  }
                />
              </label>
            ))}
          </div>
        )}
        <footer>
          <p class="hint">
            {isBlank
              ? say("blankAbout")
              : usual &&
                say("forgeTotals", {
                  cities: figure(cities),
                  npcs: figure(cities * count("npcs")),
                })}
          </p>
          <button type="submit" class="button primary" disabled={isBusy}>
            <Icon of={Hammer} /> {say(isBusy ? "forgingNow" : "forge")}
          </button>
        </footer>
      </form>
      <section class="card bring">
        <div>
          <h2>{say("haveWorlds")}</h2>
          <p class="hint">{say("haveWorldsAbout")}</p>
        </div>
        <FileButton
          icon={Upload}
          label={say("importFile")}
          accept=".json,.map,application/json"
          onFile={importFile}
        />
      </section>
      {isFirst && (
        <p class="hint">
          {say("staysHere")} <a href={address("settings", "data")}>{say("settings")}</a>
        </p>
      )}
    </div>
  );
}
