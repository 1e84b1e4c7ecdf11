// The bar across the top: the name, the model sets, the language, sound, settings and pause.

import { useComputed } from "@preact/signals";
import { ArrowRightLeft, Pause, Settings2, Volume2, VolumeX } from "lucide";
import type { VNode } from "preact";
import { Icon } from "../../ui/icon.tsx";
import { fill } from "../../ui/words.ts";
import { changeSettings, settings } from "../saved.ts";
import { LANGUAGES, words } from "../words.ts";
import { press, useGame } from "./parts.tsx";
import { settingsOpen } from "./settings.tsx";

export function Header(): VNode {
  const game = useGame();
  const { code, tagline, hud, controls } = words.value;
  const inPlay = game.screen.value === "battle";
  const wave = useComputed(() => game.run.value?.status.value.wave ?? 1).value;
  const next =
    LANGUAGES[(LANGUAGES.findIndex((each) => each.code === code) + 1) % LANGUAGES.length];
  const { sound } = settings.value;
  const openSettings = (): void => {
    game.pause();
    settingsOpen.value = true;
  };
  return (
    <header class="top">
      {!inPlay && (
        <p class="logo">
          <b>
            ODD <em>ARMS</em>
          </b>
          <span>{tagline}</span>
        </p>
      )}
      <SetToggle />
      {!inPlay && next && (
        <button
          type="button"
          class="button language"
          lang={next.code}
          onClick={() => changeSettings({ language: next.code })}
        >
          {next.name}
        </button>
      )}
      {inPlay && <p class="card wave">{fill(hud.wave, { wave })}</p>}
      <button
        type="button"
        class="round sound"
        aria-label={hud.sound}
        aria-pressed={sound}
        {...press(() => changeSettings({ sound: !sound }))}
      >
        <Icon of={sound ? Volume2 : VolumeX} />
      </button>
      <button
        type="button"
        class="round"
        aria-label={words.value.settings.title}
        {...press(openSettings)}
      >
        <Icon of={Settings2} />
      </button>
      {inPlay && !game.run.value?.watching && (
        <button type="button" class="button pause" {...press(() => game.pause())}>
          <Icon of={Pause} />
          <span>{controls.pause}</span>
        </button>
      )}
    </header>
  );
}

function SetToggle(): VNode {
  const { models } = useGame().view;
  const [names, simple] = [models.names.value, models.current.value === "simple"];
  return (
    <button
      type="button"
      class="button sets"
      aria-label={`${names.sculpt} ⇄ ${names.simple}`}
      aria-pressed={simple}
      aria-busy={models.swapping.value}
      {...press(() => void models.swap())}
    >
      <span class={simple ? "" : "worn"}>{names.sculpt}</span>
      <span class="unseen"> ⇄ </span>
      <Icon of={ArrowRightLeft} />
      <span class={simple ? "worn" : ""}>{names.simple}</span>
    </button>
  );
}
