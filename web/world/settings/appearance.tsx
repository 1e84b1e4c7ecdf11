// The theme, the language, and the dashboard's widgets.

import { ArrowDown, ArrowUp } from "lucide";
import { Button } from "../../ui/icon.tsx";
import { settings, updateSettings, WIDGETS } from "../store/settings.ts";
import { LANGUAGES, say, words } from "../words.ts";

const THEMES = ["dark", "light", "system"] as const;

export function Appearance() {
  const { theme, widgets } = settings.value;
  const place = (widget: string) =>
    widgets.includes(widget) ? widgets.indexOf(widget) : WIDGETS.length;
  const move = (widget: string, by: number) =>
    updateSettings({
      widgets: widgets.filter((other) => other !== widget).toSpliced(place(widget) + by, 0, widget),
    });
  return (
    <>
      <section class="card">
        <h2>{say("theme")}</h2>
        <div class="segments" role="radiogroup" aria-label={say("theme")}>
          {THEMES.map((each) => (
            <label key={each}>
              <input
                type="radio"
                name="theme"
                checked={each === theme}
                onChange={() => updateSettings({ theme: each })}
              />
              {words.value.themes[each]}
            </label>
          ))}
        </div>
        <label class="field">
          {say("language")}
          <select
            value={words.value.code}
            onChange={({ currentTarget }) => updateSettings({ language: currentTarget.value })}
          >
            {LANGUAGES.map(({ code, name }) => (
              <option key={code} value={code} lang={code}>
                {name}
              </option>
            ))}
          </select>
        </label>
        <p class="hint">{say("languageAbout")}</p>
      </section>
      <section class="card">
        <h2>{say("widgets")}</h2>
        <ul class="entries">
          {WIDGETS.toSorted((a, b) => place(a) - place(b)).map((widget) => {
            const [name, isShown] = [words.value.widgets[widget], widgets.includes(widget)];
            return (
              <li key={widget}>
                <label class="check">
                  <input
                    type="checkbox"
                    checked={isShown}
                    onChange={() =>
                      updateSettings({
                        widgets: isShown
                          ? widgets.filter((other) => other !== widget)
                          : [...widgets, widget],
                      })
                    }
                  />
                  {name}
                </label>
                <Button
                  icon={ArrowUp}
                  label={say("moveUp", { name })}
                  bare
                  kind="quiet"
                  disabled={!isShown || place(widget) === 0}
                  onClick={() => move(widget, -1)}
                />
                <Button
                  icon={ArrowDown}
                  label={say("moveDown", { name })}
                  bare
                  kind="quiet"
                  disabled={place(widget) >= widgets.length - 1}
                  onClick={() => move(widget, 1)}
                />
              </li>
            );
          })}
        </ul>
      </section>
    </>
  );
}
