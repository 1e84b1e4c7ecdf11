// The settings dialog.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { Modal } from "../../ui/modal.tsx";
import { announce } from "../../ui/notices.ts";
import { changeSettings, QUALITIES, settings, teachAgain } from "../saved.ts";
import { LANGUAGES, words } from "../words.ts";
import { useGame } from "./parts.tsx";

export const settingsOpen = signal(false);

export function Settings(): VNode | null {
  const { sounds } = useGame();
  if (!settingsOpen.value) return null;
  const text = words.value.settings;
  const close = (): void => {
    settingsOpen.value = false;
  };
  const teach = (): void => {
    teachAgain();
    announce(text.willTeach);
    close();
  };
  const lists = {
    language: LANGUAGES.map(({ code, name }) => [code, name]),
    quality: QUALITIES.map((quality) => [quality, text[quality]]),
  };
  return (
    <Modal label={text.title} onClose={close}>
      <h1>{text.title}</h1>
      <div class="settings">
        {(["language", "quality"] as const).map((name) => (
          <label key={name}>
            <span>{text[name]}</span>
            <select
              value={settings.value[name]}
              onInput={({ currentTarget }) => changeSettings({ [name]: currentTarget.value })}
            >
              {lists[name].map(([value, label]) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </select>
          </label>
        ))}
        {(["effects", "music"] as const).map((name) => (
          <label key={name}>
            <span>{text[name]}</span>
            <input
              type="range"
              min={0}
              max={1}
              step={0.1}
              value={settings.value[name]}
              onInput={({ currentTarget }) => {
                changeSettings({ [name]: currentTarget.valueAsNumber });
                if (name === "effects") sounds.click();
              }}
            />
          </label>
        ))}
        {(["shake", "flashes", "numbers"] as const).map((name) => (
          <label key={name}>
            <span>{text[name]}</span>
            <input
              type="checkbox"
              checked={settings.value[name]}
              onChange={({ currentTarget }) => changeSettings({ [name]: currentTarget.checked })}
            />
          </label>
        ))}
      </div>
      <div class="actions">
        <button type="button" class="button" onClick={teach}>
          {text.teach}
        </button>
        <button type="button" class="button primary" onClick={close}>
          {text.done}
        </button>
      </div>
    </Modal>
  );
}
