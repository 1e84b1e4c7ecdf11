// The form that forges a world, or opens one from a file.

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Counts } from "../generated/types/world/Counts.ts";
import { ask } from "./engine.ts";
import { busy, forge, language, open, overview, report, words } from "./session.ts";

const COUNTS = ["kingdoms", "cities", "npcs", "quests", "events"] as const;

export function Forge() {
  const usual = useSignal<Counts | null>(null);
  useEffect(() => {
    ask("usualCounts").then((counts) => {
      usual.value = counts;
    }, report);
  }, []);
  const say = words.value;

  function submit(form: HTMLFormElement) {
    if (!usual.value) return;
    const [fields, counts] = [new FormData(form), { ...usual.value }];
    for (const name of COUNTS) counts[name] = Number(fields.get(name) || counts[name]);
    forge(String(fields.get("seed")), counts);
  }

  return (
    <main class="forge card">
      <h1>{say.pitch}</h1>
      <p>{say.about}</p>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          submit(event.currentTarget);
        }}
      >
        <label class="whole">
          {say.seed}
          <input name="seed" inputMode="numeric" autocomplete="off" placeholder={say.anySeed} />
        </label>
        {COUNTS.map((name) => (
          <label key={name}>
            {say[name]}
            <input
              name={name}
              type="number"
              min={0}
              max={999_999}
              placeholder={String(usual.value?.[name] ?? "")}
            />
          </label>
        ))}
        <label>
          {say.language}
          <select
            value={language.value}
            onChange={({ currentTarget }) => {
              language.value = currentTarget.value === "en" ? "en" : "pt-BR";
            }}
          >
            <option value="pt-BR">Português</option>
            <option value="en">English</option>
          </select>
        </label>
        <button type="submit" class="button primary whole" disabled={busy.value || !usual.value}>
          {busy.value ? say.forging : say.forge}
        </button>
      </form>
      <label class="button">
        {say.open}
        <input
          class="unseen"
          type="file"
          accept=".json,.bak"
          onChange={async ({ currentTarget: input }) => {
            const file = input.files?.[0];
            if (file) await open(file);
            input.value = "";
          }}
        />
      </label>
      {overview.value && <a href="#map">{say.back}</a>}
    </main>
  );
}
