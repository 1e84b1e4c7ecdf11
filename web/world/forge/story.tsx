// The part of the forge's form that is about the world's story.

import { useAsync } from "../components/hooks.ts";
import { ask } from "../engine/client.ts";
import { type Phrase, say, words } from "../words.ts";
import type { Premise, PremiseChoice } from "./types.ts";

/** The fields as they are typed. */
export const NO_STORY = {
  tom: "",
  vocacao: "",
  politica: "",
  gods: "",
  peoples: [] as string[],
  ownPeoples: "",
  without: "",
  level: "",
  threat: "",
  ownThreat: "",
};
export type Story = typeof NO_STORY;

/** The choice of a threat that the game master words. */
const OWN_THREAT = "*";
/** Keeps a level within the engine's integer type. The engine checks its own limit. */
const MAX_LEVEL = 999;

const items = (text: string, separator: RegExp) =>
  text
    .split(separator)
    .map((item) => item.trim())
    .filter(Boolean);

export function premiseOf(story: Story): Premise {
  const { tom, vocacao, politica } = story;
  return {
    ...Object.fromEntries(Object.entries({ tom, vocacao, politica }).filter(([, key]) => key)),
    deuses: items(story.gods, /\n/),
    povos: [...story.peoples, ...items(story.ownPeoples, /\n/)],
    sem: items(story.without, /[,;]/),
    nivel: Math.min(MAX_LEVEL, Math.max(0, Math.floor(Number(story.level)) || 0)),
    ameaca: story.threat === OWN_THREAT ? story.ownThreat.trim() : story.threat,
  };
}

export function StoryFields({ story, onChange }: { story: Story; onChange(story: Story): void }) {
  const choices = useAsync(() => ask("premiseChoices", words.value.code), [words.value.code]);
  if (!choices) return null;
  const bound = (field: Exclude<keyof Story, "peoples">) => ({
    value: story[field],
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      onChange({ ...story, [field]: currentTarget.value }),
  });
  const select = (
    field: "tom" | "vocacao" | "politica" | "threat",
    label: Phrase,
    options: PremiseChoice[],
  ) => {
    const chosen = options.find(({ key }) => key === story[field]) ?? options[0];
    return (
      <div class="field">
        <label for={field}>{say(label)}</label>
        <select id={field} aria-describedby={`${field}-hint`} {...bound(field)} value={chosen?.key}>
          {options.map(({ key, label }) => (
            <option key={key} value={key}>
              {label}
            </option>
          ))}
        </select>
        <small id={`${field}-hint`}>{chosen?.hint}</small>
      </div>
    );
  };
  const toggle = (key: string) =>
    onChange({
      ...story,
      peoples: story.peoples.includes(key)
        ? story.peoples.filter((other) => other !== key)
        : [...story.peoples, key],
    });
  return (
    <div class="fields story">
      {select("tom", "ideaTone", choices.tones)}
      {select("vocacao", "ideaLivelihood", choices.livelihoods)}
      {select("politica", "ideaPolitics", choices.politics)}
      {select("threat", "ideaThreat", [
        { key: "", label: say("ideaAnyThreat"), hint: "" },
        ...choices.threats,
        { key: OWN_THREAT, label: say("ideaOwnThreat"), hint: "" },
      ])}
      {story.threat === OWN_THREAT && (
        <label class="field wide">
          {say("ideaThreatWords")}
          <input placeholder={say("ideaThreatExample")} {...bound("ownThreat")} />
        </label>
      )}
      <label class="field wide">
        {say("ideaGods")}
        <textarea rows={1} placeholder={say("ideaGodsExample")} {...bound("gods")} />
      </label>
      <fieldset class="field wide peoples">
        <legend>{say("ideaPeoples")}</legend>
        {choices.peoples.map(({ key, label, hint }) => (
          <label key={key} class="check" title={hint}>
            <input
              type="checkbox"
              checked={story.peoples.includes(key)}
              onChange={() => toggle(key)}
            />
            {label}
          </label>
        ))}
        <textarea
          rows={1}
          aria-label={say("ideaOwnPeoples")}
          placeholder={say("ideaOwnPeoplesExample")}
          {...bound("ownPeoples")}
        />
      </fieldset>
      <label class="field">
        {say("ideaWithout")}
        <input placeholder={say("ideaWithoutExample")} {...bound("without")} />
      </label>
      <label class="field">
        {say("ideaLevel")}
        <input
          type="number"
          min={1}
          max={20}
          placeholder={say("ideaAnyLevel")}
          {...bound("level")}
        />
      </label>
    </div>
  );
}
