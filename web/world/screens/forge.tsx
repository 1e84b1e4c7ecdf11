// The first screen, and the form for a new world.

import { Dices, Hammer, Upload } from "lucide";
import { useState } from "preact/hooks";
import { Button, FileButton, Icon } from "../../ui/icon.tsx";
import { unlockChime } from "../chime.ts";
import { useAsync } from "../components/hooks.ts";
import { ask } from "../engine/client.ts";
import type { Counts, ForgeRequest, Language } from "../engine/types.ts";
import { type Land, LandChoices } from "../forge/land.tsx";
import { Preview } from "../forge/preview.tsx";
import { NO_STORY, premiseOf, StoryFields } from "../forge/story.tsx";
import { attempt } from "../notices.ts";
import { address, go } from "../route.ts";
import { forge, worldAddress } from "../session.ts";
import { cards } from "../store/library.ts";
import { settings, updateSettings } from "../store/settings.ts";
import { askToPersist, importFile } from "../transfer.tsx";
import { formatNumber, LANGUAGES, say, words } from "../words.ts";
import { finishForging, forging } from "./forging.tsx";

const COUNTS = ["kingdoms", "cities", "npcs", "quests", "events"] as const;
/** Keeps a count within the engine's integer type. The engine checks its own, far lower limits. */
const MAX_COUNT = 999_999_999;

function newSeed(): string {
  return String(crypto.getRandomValues(new Uint32Array(1))[0]).slice(-7);
}

export function ForgeScreen() {
  const defaults = useAsync(() => ask("usualCounts"), []);
  const [typed, setTyped] = useState<Partial<Record<keyof Counts, string>>>({});
  const [seed, setSeed] = useState("");
  // With no seed typed, the world that is forged is still the one in the preview.
  const [spareSeed] = useState(newSeed);
  const [name, setName] = useState("");
  const [language, setLanguage] = useState<string>();
  const [land, setLand] = useState<Land>({ land: null, climate: null });
  const [story, setStory] = useState(NO_STORY);
  const [isBlank, setBlank] = useState(false);
  const [isBusy, setBusy] = useState(false);
  const isFirst = cards.value.length === 0;
  const count = (key: keyof Counts) => Number(typed[key] || (defaults?.[key] ?? 0));
  const cities = count("kingdoms") * count("cities");

  const given = COUNTS.filter((key) => typed[key] && !isBlank).map((key) => [key, count(key)]);
  const request: ForgeRequest = {
    seed: seed.trim() || spareSeed,
    counts: Object.fromEntries(given),
    idea: { ...land, premise: isBlank ? {} : premiseOf(story) },
    language: (language ?? words.value.code) as Language,
    forged_at: "",
    name: name.trim(),
    blank: isBlank,
  };
  const isCountable = COUNTS.every((key) => /^\d{0,9}$/.test(typed[key] ?? ""));
  const previewed = defaults && isCountable && !isBusy ? request : undefined;

  async function submit(event: Event) {
    event.preventDefault();
    // A browser asks for permission, and starts sound, only in answer to a click or a tap.
    if (settings.value.notify && "Notification" in window) Notification.requestPermission();
    if (settings.value.sound) unlockChime();
    askToPersist();
    setBusy(true);
    await attempt(async () => {
      await forge({ ...request, forged_at: `${new Date().toISOString().slice(0, 19)}+00:00` });
      forging.value = settings.value.forgeScreen && !isBlank;
      go(worldAddress());
      if (!forging.value) finishForging();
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
                  onClick={() => updateSettings({ language: code })}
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
        <LandChoices chosen={land} request={previewed} onChoose={setLand} />
        {!isBlank && (
          <div class="fields small">
            {COUNTS.map((key) => (
              <label key={key} class="field">
                {words.value.counts[key]}
                <input
                  type="number"
                  min={0}
                  max={MAX_COUNT}
                  value={typed[key] ?? defaults?.[key] ?? ""}
                  placeholder={String(defaults?.[key] ?? "")}
                  onInput={({ currentTarget }) =>
                    setTyped({ ...typed, [key]: currentTarget.value })
                  }
                />
              </label>
            ))}
          </div>
        )}
        <Preview request={previewed} onAnother={() => setSeed(newSeed())} />
        {!isBlank && <StoryFields story={story} onChange={setStory} />}
        <div class="fields">
          <label class="field wide">
            {say("worldName")}
            <input
              placeholder={say("nameInvented")}
              value={name}
              onInput={({ currentTarget }) => setName(currentTarget.value)}
            />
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
            <select
              value={request.language}
              onInput={({ currentTarget }) => setLanguage(currentTarget.value)}
            >
              {LANGUAGES.map(({ code, name }) => (
                <option key={code} value={code}>
                  {name}
                </option>
              ))}
            </select>
          </label>
        </div>
        <footer>
          <p class="hint">
            {isBlank
              ? say("blankAbout")
              : defaults &&
                say("forgeTotals", {
                  cities: formatNumber(cities),
                  npcs: formatNumber(cities * count("npcs")),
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
