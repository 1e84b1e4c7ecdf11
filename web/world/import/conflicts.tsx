// Values that both the world and an imported file have changed, side by side, to choose between.

import { useState } from "preact/hooks";
import { Button, Icon } from "../../ui/icon.tsx";
import type { Preview } from "../engine/types.ts";
import { KINDS } from "../records/kinds.ts";
import { formatNumber, say } from "../words.ts";
import { type ChoiceProps, Value } from "./preview.tsx";

const SHOWN_AT_A_TIME = 30;

export function Conflicts({
  conflicts,
  choices,
  onChoices,
}: ChoiceProps & { conflicts: Preview["conflicts"] }) {
  const [shown, setShown] = useState(SHOWN_AT_A_TIME);
  if (conflicts.length === 0) return null;
  const taken = new Set(choices.take_file);
  const take = (keys: string[]) => onChoices({ ...choices, take_file: keys });
  const others = (key: string) => choices.take_file.filter((other) => other !== key);
  return (
    <section class="card" aria-label={say("bothChanged")}>
      <h2>{say("bothChanged")}</h2>
      <p class="hint">{say("bothChangedAbout")}</p>
      {conflicts.slice(0, shown).map(({ key, list, title, field, world, file }) => (
        <fieldset key={key} class="conflict">
          <legend>
            <Icon of={KINDS[list].icon} /> <b>{title}</b> · {field}
          </legend>
          {[false, true].map((isFile) => (
            <label key={isFile}>
              <input
                type="radio"
                name={key}
                checked={taken.has(key) === isFile}
                onChange={() => take(isFile ? [...others(key), key] : others(key))}
              />
              <span>
                <small>{say(isFile ? "inTheFile" : "inTheWorld")}</small>{" "}
                <Value text={isFile ? file : world} />
              </span>
            </label>
          ))}
        </fieldset>
      ))}
      {conflicts.length > 1 && (
        <div class="tools">
          {conflicts.length > shown && (
            <Button
              label={say("andMore", { count: formatNumber(conflicts.length - shown) })}
              onClick={() => setShown(shown + SHOWN_AT_A_TIME)}
            />
          )}
          <Button label={say("keepAllWorld")} kind="quiet" onClick={() => take([])} />
          <Button
            label={say("takeAllFile")}
            kind="quiet"
            onClick={() => take(conflicts.map(({ key }) => key))}
          />
        </div>
      )}
    </section>
  );
}
