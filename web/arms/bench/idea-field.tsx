// The field in which an idea is typed, and what the bench made of its words.

import { useSignal } from "@preact/signals";
import { WandSparkles } from "lucide";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../../ui/icon.tsx";
import { device } from "../input/controls.ts";
import { Quoted, useGame } from "../screens/parts.tsx";
import { type Reading, recipeFromWords } from "../toys/recipes.ts";
import { words } from "../words.ts";
import type { Workpiece } from "./workpiece.ts";

const MAX_LETTERS = 200;

export function IdeaField({ piece }: { piece: Workpiece }): VNode {
  const { sounds } = useGame();
  const text = words.value.bench;
  const ideas = text.ideas[piece.kind];
  const typed = useSignal("");
  const reading = useSignal<Reading | undefined>(undefined);
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    // A phone's keyboard would cover the toy, and the arrow keys must stay on the switch of kinds.
    const isFree = document.activeElement === document.body;
    if (device.peek() === "keys" && isFree) field.current?.focus({ preventScroll: true });
  }, []);

  const make = (idea: string): void => {
    sounds.click();
    typed.value = idea.trim() || (ideas[0] ?? "");
    reading.value = recipeFromWords(piece.kind, typed.value);
    if (reading.value.used.length > 0) piece.startOver(reading.value.recipe);
    if (device.peek() === "touch") field.current?.blur();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    // In Japanese, the first Enter only settles the word.
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    make(typed.value);
  };
  const isOutdated = reading.value?.used.length && reading.value.recipe !== piece.origin.value;
  const shown = isOutdated ? undefined : reading.value;
  return (
    <div class="idea">
      <input
        ref={field}
        type="text"
        aria-label={text.idea}
        placeholder={ideas[0]}
        maxLength={MAX_LETTERS}
        autocomplete="off"
        autocapitalize="off"
        enterkeyhint="go"
        value={typed.value}
        onInput={({ currentTarget }) => {
          typed.value = currentTarget.value;
        }}
        onKeyDown={onKeyDown}
      />
      <button type="button" class="button on" onClick={() => make(typed.value)}>
        <Icon of={WandSparkles} />
        {text.make}
      </button>
      <p class="reading" aria-live="polite">
        {shown && <WordsRead {...shown} />}
        {!shown?.used.length && (
          <span class="ideas">
            {text.try}
            {ideas.slice(1).map((idea) => (
              <button key={idea} type="button" class="text-button" onClick={() => make(idea)}>
                {idea}
              </button>
            ))}
          </span>
        )}
      </p>
    </div>
  );
}

function WordsRead({ used, unknown }: Reading): VNode {
  const text = words.value.bench;
  if (used.length === 0) return <b>{text.noWords}</b>;
  const list = (name: "used" | "unknown", found: string[]): VNode => (
    <span class={name}>
      {text[name]}{" "}
      {[...new Set(found)].map((word) => (
        <mark key={word}>
          <Quoted text={word} max={24} />{" "}
        </mark>
      ))}
    </span>
  );
  return (
    <>
      {list("used", used)}
      {unknown.length > 0 && list("unknown", unknown)}
    </>
  );
}
