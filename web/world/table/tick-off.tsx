// Ticking off what happened, which the world takes in as one edit.

import { Dialog, showDialog } from "../components/dialog.tsx";
import { ask } from "../engine/client.ts";
import { attempt } from "../notices.ts";
import { LIST_OVERVIEW } from "../records/actions.tsx";
import { go } from "../route.ts";
import { announceEdit, worldAddress } from "../session.ts";
import { say } from "../words.ts";
import { applyEdit } from "./prepare.tsx";
import type { Pack, Tick } from "./types.ts";

const GROUPS = {
  hooks: "tickHooks",
  journey: "tickJourney",
  people: "tickPeople",
  clues: "tickClues",
  rooms: "tickRooms",
  spoils: "tickSpoils",
} as const;

const headingOf = ({ hook, group }: Tick) => hook ?? say(GROUPS[group]);

export function showTickOff({ ticks }: Pack) {
  return showDialog((close) => {
    async function submit(form: FormData) {
      const keys = [...form].flatMap(([name, key]) =>
        name !== "unfinished" && key ? [String(key)] : [],
      );
      const isOver = !form.has("unfinished");
      await applyEdit(() => ask("played", keys, isOver));
      close();
      if (isOver) go(worldAddress("eventos", LIST_OVERVIEW));
      announceEdit(say("eveningTakenIn"));
    }
    return (
      <Dialog title={say("tickOff")} kind="wide" onDismiss={() => close()}>
        <form
          class="ticks"
          onSubmit={(event) => {
            event.preventDefault();
            const form = new FormData(event.currentTarget);
            attempt(() => submit(form));
          }}
        >
          {[...new Set(ticks.map(headingOf))].map((heading) => {
            const own = ticks.filter((tick) => headingOf(tick) === heading);
            const [isChoice, name] = [Boolean(own[0]?.hook), own[0]?.key];
            return (
              <fieldset key={heading} class={own[0]?.group}>
                <legend>{heading}</legend>
                {isChoice && (
                  <label class="check">
                    <input type="radio" name={name} value="" defaultChecked />
                    {say("hookUnchanged")}
                  </label>
                )}
                {own.map(({ key, label, is_done }) => (
                  <label key={key} class="check">
                    <input
                      type={isChoice ? "radio" : "checkbox"}
                      name={name}
                      value={key}
                      defaultChecked={is_done}
                      disabled={is_done}
                    />
                    {label}
                  </label>
                ))}
              </fieldset>
            );
          })}
          <footer>
            <label class="check hint">
              <input type="checkbox" name="unfinished" />
              {say("eveningUnfinished")}
            </label>
            <button type="submit" class="button primary">
              {say("takeItIn")}
            </button>
          </footer>
        </form>
      </Dialog>
    );
  });
}
