// The party at a glance: its heroes, its purse, and how hard each open quest would be.

import { Coins, Swords, UserPlus, UsersRound } from "lucide";
import { Button, Icon } from "../../ui/icon.tsx";
import { Dialog, showDialog } from "../components/dialog.tsx";
import { useWorld } from "../components/hooks.ts";
import { Picker } from "../components/picker.tsx";
import { ask } from "../engine/client.ts";
import type { Roster } from "../engine/types.ts";
import { attempt } from "../notices.ts";
import { go } from "../route.ts";
import { worldAddress } from "../session.ts";
import { say, words } from "../words.ts";
import { Bar, perform, Verdict } from "./stats.tsx";

export function Overview() {
  const roster = useWorld(() => ask("roster"));
  if (!roster) return <p class="empty">{say("opening")}</p>;
  if (roster.heroes.length === 0)
    return (
      <div class="record">
        <header>
          <h2>{say("noParty")}</h2>
          <p class="hint">{say("noPartyAbout")}</p>
          <div class="tools">
            <Button icon={UserPlus} label={say("formParty")} kind="primary" onClick={recruit} />
          </div>
        </header>
      </div>
    );
  return (
    <div class="record party">
      <section>
        <ul class="troupe">
          {roster.heroes.map((hero) => (
            <li key={hero.id} class={hero.absent ? "fighter out" : "fighter"}>
              <a href={worldAddress("herois", hero.id)}>
                {hero.portrait && <img class="photo" src={hero.portrait} alt="" />}
                <b>{hero.name}</b>
                <small>{`${hero.calling} ${hero.level}`}</small>
              </a>
              <Bar kind="health" of={hero.health} />
              <Bar kind="energy" of={hero.energy} />
            </li>
          ))}
        </ul>
        <div class="purse">
          <label>
            <Icon of={Coins} /> {say("purse")}
            <input
              type="number"
              min={0}
              max={1e9}
              key={roster.coins}
              defaultValue={String(roster.coins)}
              onChange={({ currentTarget: input }) =>
                input.reportValidity() && perform({ deed: "purse", coins: Number(input.value) })
              }
            />
          </label>
          <Picker
            label={say("shopIn")}
            placeholder={say("shopIn")}
            lists={["cidades"]}
            onPick={(row) => row && go(worldAddress("shop", row.id))}
          />
          <Button
            icon={Swords}
            label={say("freeFight")}
            onClick={() => go(worldAddress("fight"))}
          />
        </div>
      </section>
      <QuestOdds />
    </div>
  );
}

function QuestOdds() {
  const prospects = useWorld(() => ask("questOdds"));
  if (!prospects?.length) return null;
  return (
    <section>
      <h3>{say("prospects")}</h3>
      <ul class="entries">
        {prospects.map(({ id, title, threat, odds }) => (
          <li key={id}>
            <a href={worldAddress("missoes", id)}>
              {title}
              <small>{`${threat} · ${odds.won}% ${say("oddsWon")}`}</small>
            </a>
            <Verdict odds={odds} />
          </li>
        ))}
      </ul>
    </section>
  );
}

export function recruit(): Promise<void> {
  return attempt(async () => {
    const roster = await ask("roster");
    await showDialog((close) => <Recruit roster={roster} close={() => close()} />);
  });
}

function Recruit({ roster: { heroes, callings }, close }: { roster: Roster; close(): void }) {
  const fields = words.value.fields;
  function submit(event: SubmitEvent) {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement, event.submitter);
    const [level, name] = [Number(form.get("level")), String(form.get("name"))];
    close();
    perform(
      form.has("muster")
        ? { deed: "muster", level }
        : { deed: "recruit", name, calling: String(form.get("calling")), level },
    );
  }
  const level = Math.min(20, Math.max(1, ...heroes.map((hero) => hero.level)));
  return (
    <Dialog title={say("recruit")} kind="wide" onDismiss={close}>
      <form onSubmit={submit}>
        <div class="fields">
          <label class="field">
            {fields.nome}
            <input name="name" placeholder={say("nameInvented")} />
          </label>
          <label class="field">
            {fields.nivel}
            <input name="level" type="number" min={1} max={20} defaultValue={`${level}`} required />
          </label>
        </div>
        <div class="callings" role="radiogroup" aria-label={fields.vocacao}>
          {callings.map(([key, name, text], index) => (
            <label key={key}>
              <input type="radio" name="calling" value={key} defaultChecked={index === 0} />
              <b>{name}</b>
              <small>{text}</small>
            </label>
          ))}
        </div>
        <footer class="either">
          <button type="submit" class="button primary">
            {say("recruitOne")}
          </button>
          <button type="submit" name="muster" class="button">
            <Icon of={UsersRound} /> {say("muster")}
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
