// The fields of the calendar's form, and its lists of rows.

import { Plus, X } from "lucide";
import type { ComponentChildren } from "preact";
import { Button } from "../../ui/icon.tsx";
import { type Phrase, say } from "../words.ts";

export type Options = [value: string | number, label: string][];

interface FieldProps<Value> {
  label: Phrase;
  value: Value;
  onValue(value: Value): void;
}

export function Words({
  label,
  value,
  onValue,
  optional,
}: FieldProps<string> & { optional?: boolean }) {
  return (
    <label class={optional ? "field long" : "field"}>
      {say(label)}
      <input
        value={value}
        required={!optional}
        pattern={optional ? undefined : ".*\\S.*"}
        onInput={({ currentTarget }) => onValue(currentTarget.value)}
      />
    </label>
  );
}

/** An emptied box holds NaN, so that nothing is typed back into it. */
export function Count({
  label,
  value,
  onValue,
  range,
}: FieldProps<number> & { range: [number, number] }) {
  return (
    <label class="field short">
      {say(label)}
      <input
        type="number"
        value={Number.isNaN(value) ? undefined : value}
        min={range[0]}
        max={range[1]}
        required
        onInput={({ currentTarget }) => onValue(currentTarget.valueAsNumber)}
      />
    </label>
  );
}

export function Pick({
  label,
  value,
  onValue,
  options,
}: FieldProps<string> & { options: Options }) {
  return (
    <label class="field">
      {say(label)}
      <select value={value} onChange={({ currentTarget }) => onValue(currentTarget.value)}>
        {options.map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}

interface RowsProps<Item> {
  title: Phrase;
  addLabel: Phrase;
  items: Item[];
  blank: Item;
  onItems(items: Item[], removed?: number): void;
  children(item: Item, set: (changes: Partial<Item>) => void): ComponentChildren;
}

export function Rows<Item>({ title, addLabel, items, blank, onItems, children }: RowsProps<Item>) {
  return (
    <fieldset>
      <legend>{say(title)}</legend>
      {items.map((item, index) => (
        <div key={index} class="entry">
          {children(item, (changes) =>
            onItems(items.map((each, at) => (at === index ? { ...each, ...changes } : each))),
          )}
          <Button
            icon={X}
            label={say("removeRow")}
            bare
            kind="quiet"
            onClick={() =>
              onItems(
                items.filter((_, at) => at !== index),
                index + 1,
              )
            }
          />
        </div>
      ))}
      <Button
        icon={Plus}
        label={say(addLabel)}
        repeats
        onClick={() => onItems([...items, blank])}
      />
    </fieldset>
  );
}
